/** Turns one file's bytes into an entry in the cache, whichever parser reads it. */
import { readFileSync } from "node:fs";
import { type ContentKind, contentKindOf } from "../../workspace/content.ts";
import { digest } from "../../workspace/state.ts";
import { readEntry, writeEntry } from "./cache.ts";
import type { FileKind } from "./dialect.ts";
import { type FileFacts, failedToParse } from "./facts.ts";

/** Past this a file is generated or minified, and loading its facts would stall Pi. */
export const MAX_FILE_BYTES = 2 * 1024 * 1024;
export const TOO_LARGE = "it is over the limit of 2 MiB";
export const NOT_UTF8 = "it is not UTF-8 text";
/** Why a file with this kind of content is neither parsed nor searched. */
export const UNREADABLE_KINDS: Partial<Record<ContentKind, string>> = {
  binary: NOT_UTF8,
  "utf-16": NOT_UTF8,
  cr: "its lines end in CR alone",
};

export interface ReadJob<Kind extends FileKind> {
  /** What the parser has to know about this kind of file. */
  kind: Kind;
  /** A file's path, or bytes that need not be on disk. */
  content: string | Uint8Array;
  /** The `digest` of the content. */
  hash: string;
  /** Undefined if nobody wants the facts, and the job only makes a worker load its parser. */
  entry: string | undefined;
}

export type ReadOutcome =
  | { status: "cached" }
  /** The file has changed or gone since it was hashed. */
  | { status: "stale" }
  /** The cache cannot be written, or must not keep a failure that may pass. */
  | { status: "uncached"; facts: FileFacts };

type Parse<Kind> = (kind: Kind, source: string) => Promise<FileFacts>;

/** The parser cannot read such files for now, as when a grammar does not load. It is still good for other files. */
export class ParserFault extends Error {
  override readonly name = "ParserFault";
}

export async function runReadJob<Kind extends FileKind>(job: ReadJob<Kind>, parse: Parse<Kind>): Promise<ReadOutcome> {
  const { kind, content, hash, entry } = job;
  // Another file with the same content, or another process, may have made it by now.
  if (entry && readEntry(entry)) return { status: "cached" };
  const bytes = typeof content === "string" ? bytesOf(content) : Buffer.from(content);
  if (!bytes || digest(bytes) !== hash) return { status: "stale" };
  try {
    const facts = await factsOf(bytes, kind, parse);
    return entry && writeEntry(entry, facts) ? { status: "cached" } : { status: "uncached", facts };
  } catch (error) {
    if (error instanceof ParserFault) return failure(job, error.message);
    throw error;
  }
}

export function failure({ kind }: ReadJob<FileKind>, error: string): ReadOutcome {
  return { status: "uncached", facts: { language: kind.language, error } };
}

function bytesOf(file: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch {
    return undefined;
  }
}

async function factsOf<Kind extends FileKind>(bytes: Buffer, kind: Kind, parse: Parse<Kind>): Promise<FileFacts> {
  const { language } = kind;
  if (bytes.length > MAX_FILE_BYTES) return { language, error: TOO_LARGE };
  const form = contentKindOf(bytes);
  const error = UNREADABLE_KINDS[form];
  if (error) return { language, error };
  // Without a BOM and with plain line feeds, so that neither shows in the facts.
  const facts = await parse(kind, new TextDecoder().decode(bytes).replaceAll("\r\n", "\n"));
  // An older encoding does no harm in a comment or a string. Anywhere else it breaks the syntax.
  const isMisread = form === "8-bit" && (failedToParse(facts) || facts.syntaxErrorLine !== undefined);
  return isMisread ? { language, error: NOT_UTF8 } : facts;
}
