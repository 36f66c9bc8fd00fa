/** What the graph does not know, so that an empty answer is never mistaken for proof. */
import { lstatSync } from "node:fs";
import { extname, join } from "node:path";
import { failedToParse } from "../../code/read/facts.ts";
import { plural } from "../../text.ts";
import { ancestors, gitTopLevel } from "../../workspace/git.ts";
import { Lister, TooManyFiles } from "../../workspace/listing.ts";
import { Pace } from "../../workspace/pace.ts";
import type { FileRules } from "../../workspace/rules.ts";
import { isLinkedWorktree, UNPARSED_CODE } from "./files.ts";
import { finderOf, type Hit, readContent } from "./texts.ts";
import type { View } from "./view.ts";

const MAX_LEFT_OUT = 2000;
const ASSET = /\.(?:png|jpe?g|gif|svg|ico|webp|woff2?|ttf|pdf|zip|gz|jar|pyc|class|[mp]?o|so|map|lock|log|csv|snap)$/i;

/** Why the graph has nothing of this file, to follow "`path` is". Undefined if it has the file. */
export function absenceOf(view: View, path: string): string | undefined {
  const facts = view.facts.get(path);
  if (facts) return failedToParse(facts) ? `a file that failed to parse (${facts.error})` : undefined;
  if (view.pending.has(path)) return `a file whose turn has not come: ${progressOf(view)}`;
  const file = join(view.root, path);
  const above = ancestors(file).filter((folder) => folder.length > view.root.length);
  if (above.some(isLinkedWorktree)) return "a file in a nested worktree, which is left out";
  if (lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return "a link that is not followed";
  if (!view.parser.languageOf(path)) return "a file in a language without a parser";
  return "an ignored file (by .gitignore, .cgcignore or cgc's defaults)";
}

/** Why calls in this file may be missing from the graph, if they may. Prose and configuration hold no calls. */
export function doubtAbout(view: View, path: string): string | undefined {
  const facts = view.facts.get(path);
  if (view.pending.has(path)) return "still parsing";
  if (!facts) return UNPARSED_CODE.has(extname(path)) ? "language without a parser" : undefined;
  if (failedToParse(facts)) return `failed to parse: ${facts.error}`;
  return facts.syntaxErrorLine ? `partly failed to parse, syntax error at line ${facts.syntaxErrorLine}` : undefined;
}

export function progressOf({ facts, pending }: View): string {
  return `still parsing (${facts.size} of ${facts.size + pending.size})`;
}

/** The files that an empty answer holds for. */
export function scopeOf({ root, facts, pending }: View): string {
  const files = plural([...facts.values()].filter((each) => !failedToParse(each)).length, "parsed file");
  if (pending.size > 0) return `the ${files} so far`;
  return (gitTopLevel(root) ?? root) === root
    ? `the ${files}`
    : `the ${files} of this folder, not its whole repository`;
}

/** Looks into the files that the repository ignores or that are of no known kind. Dependencies are far too many to read. */
export async function searchLeftOut(view: View, word: string): Promise<Hit[]> {
  const { root, files, parser, signal } = view;
  const { ignoreDirs } = parser.description;
  const rules: FileRules = {
    key: "left out",
    entersFolder: (path, name) =>
      !name.startsWith(".") && !ignoreDirs.includes(name.toLowerCase()) && !isLinkedWorktree(join(root, path)),
    keepsFile: (path, name) => !files.has(path) && extname(name) !== "" && !name.startsWith(".") && !ASSET.test(name),
  };
  const pace = new Pace(signal);
  const listing = await new Lister(root).list(rules, MAX_LEFT_OUT, pace).catch((error) => {
    if (!(error instanceof TooManyFiles)) throw error;
  });
  const find = finderOf(word);
  const hits: Hit[] = [];
  for (const path of listing?.paths ?? []) {
    if (pace.due()) await pace.rest();
    if (!listing?.links.has(path)) hits.push(...find(path, readContent(join(root, path))).slice(0, 1));
  }
  return hits;
}
