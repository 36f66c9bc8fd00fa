import { expect, test } from "bun:test";
import { stripVTControlCharacters } from "node:util";
import { initTheme } from "@earendil-works/pi-coding-agent";
import { functionLines } from "../../extensions/trace/report/functions.ts";
import { renderReport } from "../../extensions/trace/report/render.ts";
import { TracedRepository } from "../../extensions/trace/repository.ts";

const repository = new TracedRepository("/shop");
const step = (name: string, line: number) => ({ name, place: { file: "/shop/a.js", line }, calls: 1, notTaken: [] });

test("An order that was given up is not passed off as one", () => {
  const executed = { ordered: [step("first", 1)], unordered: [step("other", 2)], isCounted: true, isCutShort: true };
  expect(functionLines(executed, repository)).toEqual([
    "What ran, 2 functions, in the order of their first calls:",
    "  first a.js:1",
    "  In no known order (the order was given up, as the server has too many functions to watch):",
    "  other a.js:2",
  ]);
  expect(functionLines({ ...executed, ordered: [] }, repository)[0]).toStartWith(
    "What ran, 1 function, in no known order (",
  );
});

test("Untaken branches that share a line make one range", () => {
  const notTaken = [
    [8, 8],
    [8, 12],
    [12, 14],
    [20, 20],
  ].map(([first, last]) => ({ first, last }));
  const executed = { ordered: [{ ...step("check", 7), notTaken }], unordered: [], isCounted: true, isCutShort: false };
  expect(functionLines(executed, repository)[1]).toBe("  check a.js:7, branches not taken at 8-14, 20");
});

test("The collapsed result keeps each marked line", () => {
  initTheme("dark");
  const values = Array.from({ length: 20 }, (_, index) => `    value${index} = 1`);
  const stop = (line: number) => [`Stop at a.js:${line}`, "  Hit 1:", `    > ${line} | go();`, ...values, ""];
  const text = ["Trace abc: stopped", "Server: a.js", "", ...stop(7), ...stop(9)].join("\n");
  const theme = { fg: (_colour, line) => line };
  expect(renderReport(text, theme, false).render(80).slice(0, -1)).toEqual([
    "Trace abc: stopped",
    "Stop at a.js:7",
    "    > 7 | go();",
    "Stop at a.js:9",
    "    > 9 | go();",
  ]);
});

test("A narrow terminal keeps an exception's place and the report's indentation", () => {
  initTheme("dark");
  const exception = "  [TypeError: Cannot read properties of null] at a.js:3";
  const steps = Array.from({ length: 20 }, (_, index) => `  step${index} a.js:1`);
  const text = ["Thrown during the request:", exception, "", "What ran:", ...steps].join("\n");
  const theme = { fg: (_colour, line) => line };
  const rows = (expanded: boolean) => renderReport(text, theme, expanded).render(40).map(stripVTControlCharacters);
  expect(rows(false).slice(1, 3)).toEqual(["  [TypeError: Cannot read pro… at a.js:3", "What ran …"]);
  expect(rows(true).slice(1, 3)).toEqual(["  [TypeError: Cannot read", "      properties of null] at a.js:3"]);
});
