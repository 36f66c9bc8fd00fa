/** A paused frame as lines of a report. */
import { plural } from "../../text.ts";
import type { Capture } from "../debug/capture.ts";
import type { FrameVariables } from "../debug/values.ts";
import { cut } from "../redact.ts";
import type { TraceRun } from "../run.ts";

export const LINE_CHARS = 200;

export const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

/** What `previous` already showed is left out. */
export function captureLines(
  { redactor }: TraceRun,
  { place, source, stack, variables }: Capture,
  previous?: Capture,
): string[] {
  const width = String(source.at(-1)?.line).length;
  const excerpt = source.map(({ line, text }) => {
    const marker = line === place?.line ? ">" : " ";
    return `${marker} ${String(line).padStart(width)} | ${cut(redactor.values(text), LINE_CHARS)}`.trimEnd();
  });
  const hasNewStack = stack.length > 0 && String(stack) !== String(previous?.stack);
  return [
    ...(previous ? [] : excerpt),
    ...(hasNewStack ? [`Stack: ${stack.join(" < ")}`] : []),
    ...variableLines(variables, previous?.variables).map((line) => redactor.values(line)),
  ];
}

export function variableLines({ shown, omitted }: FrameVariables, previous?: FrameVariables): string[] {
  const changed = shown.filter(
    ({ name, value }) => !previous?.shown.some((old) => old.name === name && old.value === value),
  );
  const lines = changed.map(({ name, value, outer }) => `${outer ? "(outer) " : ""}${name} = ${value}`);
  if (changed.length < shown.length)
    lines.push(`(${plural(shown.length - changed.length, "value")} shown at the last hit, the same here)`);
  if (omitted > 0) lines.push(`(${plural(omitted, "more variable")} not shown)`);
  return lines;
}
