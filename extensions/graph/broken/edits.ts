/** Pairs the earlier versions of some files with what a view has of them now. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { FileFacts } from "../../code/read/facts.ts";
import type { FormerFacts } from "../live/snapshot.ts";
import type { View } from "../live/view.ts";
import type { Edits } from "./comparison.ts";

/** A file that is still there, but ignored or unreadable now, has lost nothing. */
export function editsIn(view: View, older: FormerFacts, isGone = (path: string) => isOffDisk(view, path)): Edits {
  const presentOf = (path: string): FileFacts | undefined => {
    const facts = view.facts.get(path);
    if (facts || isGone(path)) return facts;
    const error = view.pending.has(path) ? "it is still parsing" : (view.unread.get(path) ?? "it is not parsed");
    return { language: "", error };
  };
  return new Map([...older].map(([path, before]) => [path, { before, after: presentOf(path) }]));
}

/** On a case-insensitive file system, a file whose name changed only in case still seems to exist under the old one. */
function isOffDisk({ root, files }: View, path: string): boolean {
  if (files.has(path)) return false;
  const lower = path.toLowerCase();
  return !existsSync(join(root, path)) || [...files.keys()].some((other) => other.toLowerCase() === lower);
}
