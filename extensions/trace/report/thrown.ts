/** The exceptions of the request, caught or not. */
import { plural } from "../../text.ts";
import type { ThrownException } from "../evidence/exceptions.ts";
import type { TraceRun } from "../run.ts";
import { captureLines, indent, variableLines } from "./capture.ts";

export function thrownSection(run: TraceRun): string[] {
  const exceptions = run.observer?.recorder.exceptions;
  if (!exceptions || !run.exchange) return [];
  const { kept, omitted, libraryErrors, isCutShort } = exceptions;
  const lines = kept.flatMap((thrown) => thrownLines(run, thrown));
  if (omitted > 0) lines.push(`(${plural(omitted, "more throw")} not shown)`);
  // Libraries throw and catch as a matter of course, so these are shown only where something went wrong.
  const hasSucceeded = /^[123]/.test(run.exchange.response?.status ?? "");
  if (libraryErrors.length > 0 && !hasSucceeded) {
    lines.push("The latest in libraries, which may have caught them:");
    lines.push(...indent(libraryErrors.map((value) => run.redactor.values(value))));
  }
  if (isCutShort) lines.push("The cap on exceptions was reached: later ones were not observed.");
  return lines.length > 0 ? ["Thrown during the request, caught or not:", ...indent(lines)] : [];
}

function thrownLines(run: TraceRun, thrown: ThrownException): string[] {
  const { redactor, plan } = run;
  const { value, origin, isInLibrary, times, callers, rethrownAt } = thrown;
  const place = plan.repository.showPlace(origin);
  const where = isInLibrary ? `in a library, which may have caught it, under ${place}` : `at ${place}`;
  const details = [
    ...captureLines(run, thrown),
    ...callers
      .filter(({ variables }) => variables.shown.length > 0)
      .flatMap((caller) => [
        `In its caller ${caller.name} ${plan.repository.showPlace(caller.place)}:`,
        ...indent(variableLines(caller.variables).map((line) => redactor.values(line))),
      ]),
    ...rethrownAt.map((each) => `Thrown again at ${plan.repository.showPlace(each)}`),
  ];
  return [`${redactor.values(value)} ${where}${times > 1 ? `, ${times} times` : ""}`, ...indent(details)];
}
