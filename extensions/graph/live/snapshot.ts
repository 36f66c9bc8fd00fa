/** The workspace at one moment, to be compared with later. Taking one parses nothing. */
import { join } from "node:path";
import type { FileFacts } from "../../code/read/facts.ts";
import { Pace } from "../../workspace/pace.ts";
import type { Hashes } from "../../workspace/scanner.ts";
import { type FileSet, isMinified } from "./files.ts";
import type { Parser } from "./parser.ts";
import { readContent } from "./texts.ts";

const MAX_KEPT_BYTES = 128 * 2 ** 20;
const NOT_KEPT: FileFacts = { language: "", error: "its earlier version was not kept" };

/** Each changed file as it was. Undefined for one that did not exist. */
export type Older = ReadonlyMap<string, FileFacts | undefined>;

export interface Snapshot {
  root: string;
  files: Hashes;
  /** The text of the sources that had no facts in the cache, which holds all that is needed of the others. */
  unparsed: ReadonlyMap<string, Buffer>;
}

/** `last` spares looking at the files that have not changed since. */
export async function takeSnapshot(
  { root, parser, signal }: { root: string; parser: Parser; signal: AbortSignal },
  fileSet: FileSet,
  last: Snapshot | undefined,
): Promise<Snapshot> {
  const unparsed = new Map<string, Buffer>();
  const pace = new Pace(signal);
  let room = MAX_KEPT_BYTES;
  for (const [path, hash] of fileSet.files) {
    const isUnchanged = last?.files.get(path) === hash;
    if (isUnchanged && !last.unparsed.has(path)) continue;
    if (pace.due()) await pace.rest();
    if (room <= 0 || !parser.isUnparsed(path, hash) || isMinified(fileSet, path)) continue;
    const content = (isUnchanged && last.unparsed.get(path)) || readContent(join(root, path));
    unparsed.set(path, content);
    room -= content.length;
  }
  return { root, files: fileSet.files, unparsed };
}

export function changedBetween(before: Hashes, after: Hashes): string[] {
  if (before === after) return [];
  const addedOrEdited = [...after.keys()].filter((path) => before.get(path) !== after.get(path));
  return [...addedOrEdited, ...[...before.keys()].filter((path) => !after.has(path))];
}

/** What these files held. One that is no source has an error for its facts. */
export async function factsIn({ files, unparsed }: Snapshot, paths: string[], parser: Parser): Promise<Older> {
  const wanted = new Set(paths);
  const parsed = await parser.factsOf(new Map([...unparsed].filter(([path]) => wanted.has(path))));
  const found = new Map<string, FileFacts | undefined>();
  const pace = new Pace();
  for (const path of paths) {
    if (pace.due()) await pace.rest();
    const hash = files.get(path);
    found.set(path, hash === undefined ? undefined : (parsed.get(path) ?? parser.known(path, hash) ?? NOT_KEPT));
  }
  return found;
}
