/** The ranked tests as they are written: why the first few rank there, and commands for them all. */
import { posix } from "node:path";
import { inline, listed } from "../layout.ts";
import { scopeOf } from "../live/gaps.ts";
import { shown, type View } from "../live/view.ts";
import { testCommands } from "./runners.ts";
import type { RankedTests } from "./tests.ts";

const MAX_EXPLAINED = 10;
const TESTS_PER_ROW = 2;
const MAX_FOLDERS = 8;

export function testLines(view: View, { near, far }: RankedTests, rows: number): string[] {
  if (near.length + far.length === 0) return [`No test file in ${scopeOf(view)} calls or imports this.`];
  const most = Math.max(rows, 1) * TESTS_PER_ROW;
  const paths = near.map(({ path }) => path);
  return [
    ...listed(
      "Tests, likeliest first",
      near,
      Math.min(rows, MAX_EXPLAINED),
      (it) => `${shown(view, it.path)} (${it.why})`,
    ),
    ...commandLines(view, "To run them", paths, most),
    ...commandLines(view, "Tests joined only by imports, nearest first", far, Math.max(most - near.length, rows)),
  ];
}

/** Nobody would type a longer command, so past `most` the files are summed up by folder. */
function commandLines(view: View, title: string, paths: string[], most: number): string[] {
  if (paths.length === 0) return [];
  const rest = paths.slice(most);
  const folders = [...Map.groupBy(rest, (path) => posix.dirname(path))]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([folder, files]) => `${shown(view, folder)}/ (${files.length})`);
  return [
    `${title} (${rest.length > 0 ? `${most} of ` : ""}${paths.length}):`,
    ...testCommands(view, paths.slice(0, most)).map((command) => `  $ ${command}`),
    ...(rest.length > 0 ? [`  The others are in ${inline(folders, MAX_FOLDERS)}`] : []),
  ];
}
