/** The workspace at one moment, to be compared with later. Taking one parses nothing. */
import { join } from "node:path";
import type { FileFacts } from "../../code/read/facts.ts";
import { Pace } from "../../workspace/pace.ts";
import type { Hashes } from "../../workspace/scanner.ts";
import { digest } from "../../workspace/state.ts";
import { type FileSet, isMinified } from "./files.ts";
import type { Parser } from "./parser.ts";
import type { Spool } from "./spool.ts";
import { readContent } from "./texts.ts";

const NOT_KEPT: FileFacts = { language: "", error: "its earlier version was not kept" };

/** Each changed file as it was. Undefined for one that did not exist. */
export type FormerFacts = ReadonlyMap<string, FileFacts | undefined>;

export interface Snapshot {
  root: string;
  files: Hashes;
  /** The text of the sources that had no facts in the cache, which holds all that is needed of the others. */
  unparsed: Spool;
}

interface SnapshotOptions {
  root: string;
  parser: Parser;
  unparsed: Spool;
  signal: AbortSignal;
}

/** `last` spares looking at the files that have not changed since. */
export async function takeSnapshot(
  { root, parser, unparsed, signal }: SnapshotOptions,
  fileSet: FileSet,
  last: Snapshot | undefined,
): Promise<Snapshot> {
  const pace = new Pace(signal);
  for (const [path, hash] of fileSet.files) {
    if (last?.files.get(path) === hash || unparsed.has(hash)) continue;
    if (pace.due()) await pace.rest();
    if (!parser.isUnparsed(path, hash) || isMinified(fileSet, path)) continue;
    const content = readContent(join(root, path));
    if (digest(content) === hash) unparsed.keep(hash, content);
  }
  return { root, files: fileSet.files, unparsed };
}

export function changedBetween(before: Hashes, after: Hashes): string[] {
  if (before === after) return [];
  const addedOrEdited = [...after.keys()].filter((path) => before.get(path) !== after.get(path));
  return [...addedOrEdited, ...[...before.keys()].filter((path) => !after.has(path))];
}

/** What these files held. One that is no source has an error for its facts. */
export async function factsIn({ files, unparsed }: Snapshot, paths: string[], parser: Parser): Promise<FormerFacts> {
  const pace = new Pace();
  const texts = new Map<string, Buffer>();
  for (const path of paths) {
    if (pace.due()) await pace.rest();
    const text = unparsed.read(files.get(path) ?? "");
    if (text) texts.set(path, text);
  }
  const parsed = await parser.factsOf(texts);
  const found = new Map<string, FileFacts | undefined>();
  for (const path of paths) {
    if (pace.due()) await pace.rest();
    const hash = files.get(path);
    // A template may not have been known as one then. No other file uses it, so it can count as new.
    const unkept = parser.isTemplate(path) ? undefined : NOT_KEPT;
    found.set(path, hash === undefined ? undefined : (parsed.get(path) ?? parser.known(path, hash) ?? unkept));
  }
  return found;
}
