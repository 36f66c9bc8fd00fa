/** Looks for a name in ignored source, to say where it is. The line itself is never handed on. */
import { join } from "node:path";
import { isLinkedWorktree } from "../../workspace/git.ts";
import { Lister, TooManyFiles } from "../../workspace/listing.ts";
import { Pace } from "../../workspace/pace.ts";
import { realPathOf } from "../../workspace/paths.ts";
import type { FileRules } from "../../workspace/rules.ts";
import { DEPENDENCY_FOLDERS } from "../../workspace/visible/ignore-files.ts";
import { hasCodeExtension } from "./file-types.ts";
import { readContent } from "./texts.ts";
import type { View } from "./view.ts";
import { finderOf } from "./word-search.ts";

const MAX_FILES = 2000;

/** The first place in each file. Dependencies are far too many to read. */
export async function searchLeftOut(view: View, word: string): Promise<{ path: string; line: number }[]> {
  const { root, files, unread, parser, signal } = view;
  const isSource = (path: string): boolean => parser.languageOf(path) !== undefined || hasCodeExtension(path);
  const rules: FileRules = {
    key: "left out",
    entersFolder: (path, name) =>
      !name.startsWith(".") && !DEPENDENCY_FOLDERS.includes(`${name}/`) && !isLinkedWorktree(join(root, path)),
    keepsFile: (path) => !files.has(path) && !unread.has(path) && isSource(path),
  };
  const pace = new Pace(signal);
  const paths = await new Lister(root).list(rules, MAX_FILES, pace).catch((error) => {
    if (error instanceof TooManyFiles) return [];
    throw error;
  });
  const find = finderOf(word);
  const places: { path: string; line: number }[] = [];
  for (const path of paths) {
    if (pace.due()) await pace.rest();
    const file = join(root, path);
    const isLink = realPathOf(file) !== file;
    const [first] = isLink ? [] : find(path, readContent(file));
    if (first) places.push({ path, line: first.line });
  }
  return places;
}
