/** Findings as rows, by file and the largest first, and a count by folder for those that do not fit. */
import { clip, plural } from "../../../text.ts";
import { characterCount, inline } from "../../layout.ts";
import { displayPath, type View } from "../../live/view.ts";
import type { UnusedFinding } from "./find.ts";

/** So that one file does not crowd out the others, unless all fit. */
const MAX_IN_FILE = 8;
const MAX_FOLDERS = 5;
const FOLDER_DEPTH = 2;
const MAX_NAME = 100;

export function sizeInLines(findings: UnusedFinding[]): number {
  return findings
    .flatMap(({ ranges }) => ranges.slice(0, 1))
    .reduce((sum, { startLine, endLine }) => sum + endLine - startLine + 1, 0);
}

/** Groups the findings by file. Both the files and what is in each come largest first. */
export function groupByFile(findings: UnusedFinding[]): UnusedFinding[][] {
  const largestFirst = findings.toSorted((a, b) => sizeInLines([b]) - sizeInLines([a]));
  return [...Map.groupBy(largestFirst, ({ file }) => file).values()].sort((a, b) => sizeInLines(b) - sizeInLines(a));
}

export function rowsWithin(view: View, groups: UnusedFinding[][], room: number): string[] {
  const all = groups.flatMap((group) => rowsOf(view, group));
  if (all.length === 0 || characterCount(all) <= room) return all;

  const findings = groups.flat();
  const listed = new Set<UnusedFinding>();
  const rows: string[] = [];
  const reserved = characterCount([restOf(view, findings)]);
  for (const group of groups) {
    const largest = group.slice(0, groups.length > 1 ? MAX_IN_FILE : undefined);
    while (largest.length > 0 && characterCount([...rows, ...rowsOf(view, largest)]) + reserved > room) largest.pop();
    if (largest.length === 0) break;
    rows.push(...rowsOf(view, largest));
    for (const finding of largest) listed.add(finding);
  }
  const rest = findings.filter((finding) => !listed.has(finding));
  const summary = restOf(view, rest);
  return [...rows, characterCount([...rows, summary]) <= room ? summary : `  … ${rest.length} more.`];
}

function rowsOf(view: View, group: UnusedFinding[]): string[] {
  return group.map((finding) => {
    const { file, definition, verdict } = finding;
    const path = displayPath(view, file.path);
    const size = plural(sizeInLines([finding]), "line");
    if (!definition) return `  ${path}:1 (whole file, ${size})`;
    const name = clip(definition.qualifiedName, MAX_NAME) + (verdict === "unlinked" ? "*" : "");
    return `  ${path}:${definition.line} ${name} (${definition.kind}, ${size})`;
  });
}

function restOf(view: View, rest: UnusedFinding[]): string {
  const folderOf = ({ file }: UnusedFinding): string =>
    file.path.split("/").slice(0, -1).slice(0, FOLDER_DEPTH).join("/") || ".";
  const folders = [...Map.groupBy(rest, folderOf)].sort(([, a], [, b]) => b.length - a.length);
  const counts = folders.map(([folder, findings]) => `${displayPath(view, folder)}/ ${findings.length}`);
  return `  … ${rest.length} more: ${inline(counts, MAX_FOLDERS)}. Give a path or a larger budget.`;
}
