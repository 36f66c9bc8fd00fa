/** The ranked tests as they are written: why the first few rank there, and commands for them all. */

import { posix } from "node:path";
import { inline, shownOfTotal, titledList } from "../layout.ts";
import { scopeOf } from "../live/gaps.ts";
import { displayPath, type View } from "../live/view.ts";
import { testCommands } from "./runners.ts";
import type { RankedTests } from "./tests.ts";

const MAX_EXPLAINED = 10;
const TESTS_PER_ROW = 2;
const MAX_FOLDERS = 8;
const MAX_NAMED = 3;

export function testLines(view: View, { near, far }: RankedTests, rows: number): string[] {
  if (near.length + far.length === 0) return [`No test file in ${scopeOf(view)} calls or imports this.`];
  const most = Math.max(rows, 1) * TESTS_PER_ROW;
  if (near.length === 0) return commandLines(view, "Tests joined only by imports, nearest first", far, most);
  const paths = near.map(({ path }) => path);
  const others = far.map((path) => displayPath(view, path));
  return [
    ...titledList(
      "Tests, likeliest first",
      near,
      Math.min(rows, MAX_EXPLAINED),
      (it) => `${displayPath(view, it.path)} (${it.why})`,
    ),
    ...commandLines(view, "To run them", paths, most),
    ...(far.length > 0 ? [`Tests joined only by imports, not run above: ${inline(others, MAX_NAMED)}`] : []),
  ];
}

/** Nobody would type a longer command, so past `most` the files are summed up by folder. */
function commandLines(view: View, title: string, paths: string[], most: number): string[] {
  const { commands, unsure } = testCommands(view, paths.slice(0, most));
  const rest = paths.slice(most);
  const covered = paths.length - rest.length - [...unsure.values()].flat().length;
  const folders = [...Map.groupBy(rest, (path) => posix.dirname(path))]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([folder, files]) => `${displayPath(view, folder)}/ (${files.length})`);
  const names = (files: string[]): string => files.map((path) => displayPath(view, path)).join(", ");
  return [
    `${title} (${shownOfTotal(covered, paths.length)}):`,
    ...commands.flatMap(({ line, caveat }) => [`  $ ${line}`, ...(caveat ? [`    ${caveat}`] : [])]),
    ...[...unsure].map(([reason, files]) => `  Unsure how to run ${names(files)}: ${reason}.`),
    ...(rest.length > 0
      ? [`  The others are in ${inline(folders, MAX_FOLDERS)}`, "  No command above names those, so run them too."]
      : []),
  ];
}
