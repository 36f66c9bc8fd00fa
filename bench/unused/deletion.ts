/** Deletes all that is listed, and runs the project's own check. If that fails, halving finds what was needed. */
import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { UnusedItem } from "../../extensions/graph/map/unused/unused.ts";
import type { Sandbox } from "../../specs/support/sandbox.ts";
import type { Figure } from "../suite.ts";
import { copyOf } from "./copy.ts";

const MAX_OUTPUT = 2000;
const EXPORT_LIST = /^(?:export(?: type)?|module\.exports =) \{/;

export async function* deletion(box: Sandbox, clone: string, check: string): AsyncIterable<Figure> {
  const { root, listUnused } = copyOf(box, clone);
  const items = await listUnused();
  const paths = new Set(items.flatMap((item) => [item, ...item.parts]).map(({ path }) => path));
  const originals = new Map([...paths].map((path) => [path, readFileSync(join(root, path), "utf8")]));
  let lastOutput = "";

  function passesWithout(deleted: UnusedItem[]): boolean {
    for (const [path, text] of originals) writeFileSync(join(root, path), without(deleted, path, text));
    for (const { path } of deleted.filter(({ kind }) => kind === "file")) rmSync(join(root, path));
    const { status, stdout, stderr } = spawnSync(check, {
      cwd: root,
      shell: true,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    });
    lastOutput = (stdout + stderr).slice(-MAX_OUTPUT);
    return status === 0;
  }
  function neededAmong(suspects: UnusedItem[]): UnusedItem[] {
    if (passesWithout(suspects)) return [];
    if (suspects === items && !passesWithout([]))
      throw new Error(`The check fails with nothing deleted:\n${lastOutput}`);
    if (suspects.length === 1) return suspects;
    const half = suspects.length >> 1;
    return [...neededAmong(suspects.slice(0, half)), ...neededAmong(suspects.slice(half))];
  }

  if (items.length === 0) throw new Error(`Nothing is listed in ${clone}, so there is nothing to delete.`);
  const needed = neededAmong(items);
  const named = needed.map(({ path, line, name }) => `; needed: ${path}:${line} ${name}`).join("");
  yield {
    name: `${basename(clone)}: listed, and the check passes without it`,
    value: 100 * (1 - needed.length / items.length),
    unit: "%",
    atLeast: 90,
    basis: `${items.length - needed.length} of ${items.length}${named}`,
  };
}

/** Deleted lines stay as blank ones, so that the others keep their numbers. */
function without(items: UnusedItem[], path: string, text: string): string {
  const lines = text.split("\n");
  for (const item of items) {
    for (const { startLine, endLine } of [item, ...item.parts].filter((stretch) => stretch.path === path)) {
      const [first = "", ...rest] = lines.slice(startLine - 1, endLine);
      const placeholder = path.endsWith(".py") ? first.replace(/\S.*/, "pass") : "";
      const isListed = new RegExp(`(?:type )?(?<![\\w$])${item.name.replaceAll("$", "\\$")}(?![\\w$]),?`);
      const left = EXPORT_LIST.test(first)
        ? [first, ...rest].map((line) => line.replace(isListed, ""))
        : [placeholder, ...rest.fill("")];
      lines.splice(startLine - 1, left.length, ...left);
    }
  }
  return lines.join("\n");
}
