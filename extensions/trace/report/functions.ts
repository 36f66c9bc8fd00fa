/** The repository's functions that the request ran, within 600 tokens. */
import { plural } from "../../text.ts";
import type { ExecutedFunction, ExecutedFunctions } from "../evidence/call-order.ts";
import type { BranchLines } from "../evidence/coverage.ts";
import { cut } from "../redact.ts";
import type { TracedRepository } from "../repository.ts";
import type { TraceRun } from "../run.ts";
import { isOver } from "../states.ts";
import { indent } from "./capture.ts";

const LIMITS = { chars: 2400, branches: 6, nameChars: 60, files: 3 };
const SHORTEST_ROW_CHARS = 10;

export function functionsSection({ observer, observers, exchange, state, plan }: TraceRun): string[] {
  const isUnderWay = observers.moment === "during the request" && !isOver(state);
  return observer && exchange && !isUnderWay ? functionLines(observer.recorder.executed, plan.repository) : [];
}

export function functionLines(executed: ExecutedFunctions, repository: TracedRepository): string[] {
  const { ordered, unordered, isCounted } = executed;
  const total = ordered.length + unordered.length;
  if (total === 0) {
    const nothing = "What ran: no function that could be traced to the repository's source.";
    return [isCounted ? nothing : "What ran: not observed, as the server ended first."];
  }
  const draw = (share: number): string[] => [
    `What ran, ${plural(total, "function")}, ${orderOf(executed)}:`,
    ...indent(rowsOf(ordered, share, repository)),
    ...(ordered.length > 0 && unordered.length > 0 ? [`  In no known order${whyUnordered(executed)}:`] : []),
    ...indent(rowsOf(unordered, share, repository)),
    ...(isCounted ? [] : ["  The server ended before its counts were read, so there may be more."]),
  ];
  let rows = Math.min(total, LIMITS.chars / SHORTEST_ROW_CHARS);
  while (rows > 0 && draw(rows / total).join("\n").length > LIMITS.chars) rows--;
  return draw(rows / total);
}

function orderOf(executed: ExecutedFunctions): string {
  return executed.ordered.length > 0
    ? "in the order of their first calls"
    : `in no known order${whyUnordered(executed)}`;
}

function whyUnordered({ isCutShort }: ExecutedFunctions): string {
  return isCutShort ? " (the order was given up, as the server has too many functions to watch)" : "";
}

/** The start of the list shows how the request came in, and the end shows its outcome, so the middle is left out. */
function rowsOf(functions: ExecutedFunction[], share: number, repository: TracedRepository): string[] {
  const shown = Math.round(functions.length * share);
  const headEnd = Math.ceil(shown / 2);
  const tailStart = functions.length - Math.floor(shown / 2);
  const rows = (part: ExecutedFunction[]): string[] => part.map((each) => rowOf(each, repository));
  const middle = functions.slice(headEnd, tailStart);
  const summary = middle.length > 0 ? [summaryOf(middle, repository)] : [];
  return [...rows(functions.slice(0, headEnd)), ...summary, ...rows(functions.slice(tailStart))];
}

function rowOf({ name, place, calls, notTaken }: ExecutedFunction, repository: TracedRepository): string {
  const row = `${cut(name || "(anonymous)", LIMITS.nameChars)} ${repository.showPlace(place)}`;
  if (calls === undefined) return row;
  const counted = calls > 1 ? `${row} ×${calls}` : row;
  if (!notTaken) return `${counted}, branches unknown`;
  const branches = merged(notTaken).map(rangeOf);
  const listed = branches.length > LIMITS.branches ? [...branches.slice(0, LIMITS.branches), "…"] : branches;
  return listed.length > 0 ? `${counted}, branches not taken at ${listed.join(", ")}` : counted;
}

/** Branches that share a line make one range. */
function merged(branches: BranchLines[]): BranchLines[] {
  const ranges: BranchLines[] = [];
  for (const { first, last } of branches.toSorted((a, b) => a.first - b.first)) {
    const previous = ranges.at(-1);
    if (previous && first <= previous.last) previous.last = Math.max(previous.last, last);
    else ranges.push({ first, last });
  }
  return ranges;
}

function rangeOf({ first, last }: BranchLines): string {
  return first === last ? String(first) : `${first}-${last}`;
}

function summaryOf(functions: ExecutedFunction[], repository: TracedRepository): string {
  const byFile = [...Map.groupBy(functions, ({ place }) => place.file)].sort(([, a], [, b]) => b.length - a.length);
  const named = byFile.slice(0, LIMITS.files).map(([file, { length }]) => `${repository.show(file)} (${length})`);
  const others = byFile.length > named.length ? ` and ${plural(byFile.length - named.length, "other file")}` : "";
  return `… ${functions.length} more, in ${named.join(", ")}${others}`;
}
