/**
 * A file's `Code` as compressed bytes. Most files are never linked in a session, and bytes are far quicker to load than
 * objects. They also lie outside the JavaScript heap, which V8 lets grow to several times what it holds.
 */
import { constants, deflateRawSync, inflateRawSync } from "node:zlib";
import type { Code, ParsedFacts } from "./facts.ts";

type Packed = Pick<ParsedFacts, "code" | "codeSize">;

export function packCode(code: Code): Packed {
  const json = Buffer.from(JSON.stringify(code));
  return { code: deflateRawSync(json, { level: constants.Z_BEST_SPEED }), codeSize: json.length };
}

export function unpackCode({ code, codeSize }: Packed): Code {
  // With room to spare in the first chunk, no second is made and nothing is copied.
  return JSON.parse(inflateRawSync(code, { chunkSize: codeSize + constants.Z_MIN_CHUNK }).toString());
}
