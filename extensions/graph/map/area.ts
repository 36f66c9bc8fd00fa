/** Finds the folder or the file that a map's `path` stands for. */
import { resolve } from "node:path";
import { isWithin } from "../../code/testing/project.ts";
import { pathWithin, realPathOf } from "../../workspace/paths.ts";
import { statOf } from "../../workspace/stamp.ts";
import { inline } from "../layout.ts";
import { whyAbsent } from "../live/gaps.ts";
import { displayPath, type View } from "../live/view.ts";
import type { Area } from "./section.ts";

const MAX_SUGGESTIONS = 8;

/** A path counts from the session's folder, or from the root, or is the end of a longer one. A string says why it leads nowhere. */
export function areaAt(view: View, typed: string | undefined): Area | string {
  if (!typed) return areaOf(view, ".");
  const file = [resolve(view.session.cwd, typed), resolve(view.root, typed)].find((each) => statOf(each));
  // Pi's editor puts `@` before a path.
  if (!file) return typed.startsWith("@") ? areaAt(view, typed.slice(1)) : areaEndingIn(view, typed);

  const within = pathWithin(view.root, realPathOf(file));
  if (within === undefined) return `${typed} is outside the workspace, so it is not read.`;
  const area = areaOf(view, within || ".");
  if (statOf(file)?.isDirectory()) {
    const isEmpty = area.files.length === 0 && area.path !== ".";
    return isEmpty ? `${typed} holds no parsed file: it is ignored, or has no source.` : area;
  }
  const absence = whyAbsent(view, area.path);
  return absence ? `${displayPath(view, area.path)} is ${absence}.` : area;
}

function areaOf({ facts }: View, path: string): Area {
  return { path, files: [...facts.keys()].filter((file) => isWithin(path, file)).sort() };
}

function areaEndingIn(view: View, typed: string): Area | string {
  const ending = `/${typed.replaceAll("\\", "/").replace(/^\/+|\/+$/g, "")}/`;
  const exact = pathsEndingIn(view, ending, (path) => path);
  const found = exact.size > 0 ? exact : pathsEndingIn(view, ending, (path) => path.toLowerCase());
  const [only, ...others] = found;
  if (only === undefined) {
    return `There is no folder or file ${typed} in the workspace. The map without a path names its parts.`;
  }
  if (others.length === 0) return areaOf(view, only);
  const paths = [...found].sort().map((path) => displayPath(view, path));
  return `${typed} could be any of ${inline(paths, MAX_SUGGESTIONS)}. Give the whole path.`;
}

function pathsEndingIn({ facts }: View, ending: string, spelled: (path: string) => string): Set<string> {
  const found = new Set<string>();
  for (const file of facts.keys()) {
    const at = spelled(`/${file}/`).indexOf(spelled(ending));
    if (at >= 0) found.add(file.slice(0, at + ending.length - 2));
  }
  return found;
}
