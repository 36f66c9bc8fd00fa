/** Lists of lines in the code, written in few tokens. */

import type { Line } from "../code/link/lines.ts";
import { isTestFile } from "./kinds.ts";
import { inline, shownOfTotal, titledList } from "./layout.ts";
import { displayPath, type View } from "./live/view.ts";

/** Up to this many lines in tests are quoted. More are rolled up by file. */
const MAX_QUOTED_TESTS = 3;
const MAX_TEST_FILES = 8;
const LINES_PER_FILE = 5;

/** How long an answer's lists may be. */
export interface ListLimit {
  rows: number;
  /** Whether the caller chose `rows`, and so wants that many of everything. */
  isAsked: boolean;
}

/** Like `titledList`, with many lines of tests rolled up into a row for each file. */
export function siteList<T extends Line>(
  view: View,
  title: string,
  sites: readonly T[],
  { rows, isAsked }: ListLimit,
  row: (site: T) => string,
): string[] {
  const inTests = sites.filter(({ path }) => isTestFile(path));
  if (isAsked || inTests.length <= MAX_QUOTED_TESTS) return titledList(title, sites, rows, row);
  const quoted = sites.filter(({ path }) => !isTestFile(path)).slice(0, rows);
  const byFile = [...Map.groupBy(inTests, ({ path }) => path)];
  const named = byFile.slice(0, Math.min(rows, MAX_TEST_FILES));
  const covered = quoted.length + named.flatMap(([, lines]) => lines).length;
  const filesShown = named.length < byFile.length ? ` (${named.length} of ${byFile.length})` : "";
  return [
    `${title} (${shownOfTotal(covered, sites.length)}):`,
    ...quoted.map((site) => `  ${row(site)}`),
    `  In tests (${inTests.length}), by file${filesShown}:`,
    ...named.map(([path, lines]) => `    ${placesIn(view, path, lines)}`),
  ];
}

function placesIn(view: View, path: string, sites: Line[]): string {
  const lines = sites.map(({ line }) => line);
  return `${displayPath(view, path)}:${inline(lines, LINES_PER_FILE)}`;
}
