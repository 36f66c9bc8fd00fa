/** What the graph does not know, so that an empty answer is never mistaken for proof. */
import { lstatSync } from "node:fs";
import { join, posix } from "node:path";
import { familyOf } from "../../code/languages/index.ts";
import { failedToParse } from "../../code/read/facts.ts";
import { plural } from "../../text.ts";
import { ancestors, isLinkedWorktree } from "../../workspace/git.ts";
import { holdsNoCalls, holdsSecrets, isAsset } from "./file-types.ts";
import { isMinified } from "./files.ts";
import type { View } from "./view.ts";

/** Why the graph has nothing of this file, to follow "`path` is". Undefined if it has the file. */
export function whyAbsent(view: View, path: string): string | undefined {
  const facts = view.facts.get(path);
  if (facts) return failedToParse(facts) ? `a file that failed to parse (${facts.error})` : undefined;
  if (view.pending.has(path)) return `a file whose turn has not come: ${progressOf(view)}`;
  if (view.unread.has(path)) return `a file that was not read (${view.unread.get(path)})`;
  if (isMinified(view, path)) return "a minified file, which is only searched for words";
  if (view.files.has(path)) return "a file in a language without a parser";
  if (isAsset(path)) return "a binary file";
  if (holdsSecrets(posix.basename(path))) return "a file of secrets, which is never read";
  const file = join(view.root, path);
  const above = ancestors(file).filter((folder) => folder.length > view.root.length);
  if (above.some(isLinkedWorktree)) return "a file in a nested worktree, which is left out";
  if (lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return "a link that is not followed";
  return `an ignored file (by ${view.isHidden(path) ? ".cgcignore" : "git, or as an installed dependency"})`;
}

/** Why calls in this text file may be missing from the graph, if they may. */
export function whyIncomplete(view: View, path: string): string | undefined {
  const facts = view.facts.get(path);
  if (view.pending.has(path)) return "still parsing";
  if (!facts && holdsNoCalls(path)) return undefined;
  if (!facts) return isMinified(view, path) ? "minified" : "language without a parser";
  if (failedToParse(facts)) return `failed to parse: ${facts.error}`;
  return facts.syntaxErrorLine ? `partly failed to parse, syntax error at line ${facts.syntaxErrorLine}` : undefined;
}

/** False only where the languages rule out a call from this file into any of `targets`. */
export function canCallInto(view: View, path: string, targets: readonly string[]): boolean {
  const family = familyAt(view, path);
  return !family || targets.some((target) => (familyAt(view, target) ?? family) === family);
}

/** Undefined for a file that may call into any language. */
function familyAt({ parser }: View, path: string): string | undefined {
  const language = parser.languageOf(path);
  return language && familyOf(language);
}

export function progressOf({ facts, pending }: View): string {
  return `still parsing (${facts.size} of ${facts.size + pending.size})`;
}

/** Names the files that were searched, for an answer that found nothing: "the 120 parsed files". */
export function scopeOf({ facts, pending, narrowedBecause }: View): string {
  const files = plural([...facts.values()].filter((each) => !failedToParse(each)).length, "parsed file");
  if (pending.size > 0) return `the ${files} so far`;
  return narrowedBecause ? `the ${files} of this folder` : `the ${files}`;
}

/** The lines that open any answer which may be shorter than the truth. */
export function caveatsOf(view: View): string[] {
  const { pending, narrowedBecause } = view;
  const caveats: string[] = [];
  if (pending.size > 0) caveats.push(`Incomplete: ${progressOf(view)}. Ask again for the rest.`);
  if (narrowedBecause) {
    caveats.push(`Incomplete: only this folder is read, not its whole repository, because ${narrowedBecause}.`);
  }
  return caveats;
}
