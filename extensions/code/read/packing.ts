/**
 * A file's `Code` and uses as compressed bytes. Most files are never linked in a session, and bytes are far quicker to load
 * than objects. They also lie outside the JavaScript heap, which V8 lets grow to several times what it holds.
 *
 * The two are compressed apart, since most files are unpacked only for what they define or call.
 */
import { constants, deflateRawSync, inflateRawSync } from "node:zlib";
import type { Code, ParsedFacts, UseRow } from "./facts.ts";
import type { Sketch } from "./sketch.ts";

type Packed = Pick<ParsedFacts, "code" | "codeSize" | "usesStart" | "usesSize" | "sketch">;

export function packCode(code: Code, uses: UseRow[]): Packed {
  const first = pack(code);
  const second = pack(uses);
  return {
    code: Buffer.concat([first.bytes, second.bytes]),
    codeSize: first.size,
    usesStart: first.bytes.length,
    usesSize: second.size,
  };
}

export function unpackCode({ code, codeSize, usesStart }: Packed): Code {
  return unpack(code.subarray(0, usesStart), codeSize);
}

export function unpackUses({ code, usesStart, usesSize, sketch }: Packed): UseRow[] {
  return unpack(code.subarray(usesStart, sketch?.start), usesSize);
}

export function withSketch(facts: ParsedFacts, sketch: Sketch): ParsedFacts {
  const { bytes, size } = pack(sketch);
  const serves = sketch.some((block) => block.serves);
  const requests = sketch.some(({ calls }) => calls.some((call) => call?.requests));
  const summary = { start: facts.code.length, size, serves, requests };
  return { ...facts, code: Buffer.concat([facts.code, bytes]), sketch: summary };
}

export function unpackSketch({ code, sketch }: Packed): Sketch | undefined {
  return sketch && unpack(code.subarray(sketch.start), sketch.size);
}

function pack(rows: Code | UseRow[] | Sketch): { bytes: Buffer; size: number } {
  const json = Buffer.from(JSON.stringify(rows));
  return { bytes: deflateRawSync(json, { level: constants.Z_BEST_SPEED }), size: json.length };
}

function unpack<Rows>(bytes: Uint8Array, size: number): Rows {
  // With room to spare in the first chunk, no second is made and nothing is copied.
  return JSON.parse(inflateRawSync(bytes, { chunkSize: size + constants.Z_MIN_CHUNK }).toString());
}
