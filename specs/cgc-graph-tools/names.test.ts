import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { possibleParses } from "../../extensions/graph/names/syntax.ts";

const SEEDED = { seed: 4, numRuns: 500 };
const path = fc
  .stringMatching(/^(C:\\)?([\w @:.é-]{0,8}\w\/){0,3}[\w[\]]{1,8}\.(py|ts)$/)
  .filter((it) => it === it.trim());
const symbol = fc.stringMatching(/^[#$\w"[]([\w.:()é -]{0,12}[\w\]"?!=])?$/);
const line = fc.integer({ min: 1, max: 1_000_000 });

test("whatever is printed has its own meaning among its readings", () => {
  const property = fc.property(path, symbol, line, (path, symbol, line) => {
    expect(possibleParses(path)).toContainEqual({ path });
    expect(possibleParses(symbol)).toContainEqual({ symbol });
    expect(possibleParses(`${path}:${symbol}`)).toContainEqual({ path, symbol });
    expect(possibleParses(`${path}:${line}`)).toContainEqual({ path, line });
  });
  fc.assert(property, SEEDED);
});

test("quoting, padding, a column or a range changes no meaning", () => {
  const property = fc.property(path, line, line, (path, line, other) => {
    const place = `${path}:${line}`;
    for (const typed of [` ${place}\r\n`, `\`${place}\``, `@${place}`, `${place}:${other}`, `${place}-${other}`]) {
      expect(possibleParses(typed)).toContainEqual({ path, line });
    }
  });
  fc.assert(property, SEEDED);
});

test("any text gives readings with no empty part", () => {
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.stringMatching(/^[:`@.#()a1 ]*$/));
  const property = fc.property(text, (typed) => {
    const readings = possibleParses(typed);
    expect(readings.length > 0).toBe(typed.trim() !== "");
    expect(readings.flatMap(Object.values)).not.toContain("");
  });
  fc.assert(property, SEEDED);
});
