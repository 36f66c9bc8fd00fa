import { expect, test } from "bun:test";
import { globSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { PROJECT } from "../support/sandbox.ts";

const read = (path) => readFileSync(join(PROJECT, path), "utf8");
const specifications = globSync("openspec/**/spec.md", { cwd: PROJECT });

test("the gate's specification is among those checked", () => {
  expect(specifications.map((path) => basename(dirname(path)))).toContain("cgc-index-lifecycle");
});

test.each(specifications)("each scenario of %s has a test of the same title", (path) => {
  const scenarios = [...read(path).matchAll(/^#### Scenario: (.+)$/gm)].map(([, title]) => title);
  const tests = globSync(`specs/${basename(dirname(path))}/*.test.ts`, { cwd: PROJECT })
    .map(read)
    .join("\n");
  const titles = [...tests.matchAll(/\b(?:test|terminalTest)\(\s*(["'])(.+?)\1,/g)].map(([, , title]) => title);
  expect(scenarios.length).toBeGreaterThan(0);
  expect(scenarios.filter((title) => !titles.includes(title))).toEqual([]);
});
