/** What a file defines, or which files a folder holds. */

import { type Definition, isField } from "../../code/link/model.ts";
import { plural } from "../../text.ts";
import { isCallable } from "../kinds.ts";
import { clip, listed } from "../layout.ts";
import { doubtAbout } from "../live/gaps.ts";
import { shown, type View } from "../live/view.ts";

const MAX_SIGNATURE = 120;

/** Fields, and the variables inside a function, would bury a file's shape. */
export function outlineOf(view: View, path: string): Definition[] {
  const isLocal = ({ kind, owner }: Definition): boolean => kind === "variable" && !!owner && isCallable(owner);
  return view.graph.inFile(path).filter((each) => !isField(each) && !isLocal(each));
}

export function outlineLines(view: View, paths: string[], rows: number): string[] {
  const [path = ""] = paths;
  if (paths.length > 1) {
    return listed(
      "Files",
      paths,
      rows,
      (it) => `${shown(view, it)} (${plural(outlineOf(view, it).length, "definition")})`,
    );
  }
  const all = outlineOf(view, path);
  const doubt = doubtAbout(view, path);
  // When not all fit, the outer definitions tell more than the first few classes in full.
  const depthOf = ({ owner }: Definition): number => (owner ? depthOf(owner) + 1 : 0);
  const kept = new Set(all.toSorted((a, b) => depthOf(a) - depthOf(b)).slice(0, rows));
  const count = `${kept.size < all.length ? `${kept.size} of ` : ""}${plural(all.length, "definition")}`;
  return [
    `${shown(view, path)} (${count}${doubt ? `; ${doubt}, so some may be missing` : ""})`,
    ...all
      .filter((each) => kept.has(each))
      .map(({ line, qualifiedName, signature }) => `  ${line} ${qualifiedName} | ${clip(signature, MAX_SIGNATURE)}`),
  ];
}
