/** The declared stops with their hits, and the user's own pause. */
import { plural } from "../../text.ts";
import type { StopBinding } from "../debug/binder.ts";
import type { StopHit } from "../debug/observer.ts";
import type { TraceRun } from "../run.ts";
import { isOver } from "../states.ts";
import { captureLines, indent } from "./capture.ts";

export function stopSection(run: TraceRun, binding: StopBinding, index: number, known: number): string[] {
  const { repository, stops } = run.plan;
  const { stop, line, loaded, staleBuild } = binding;
  const title = `Stop ${index + 1} of ${stops.length}, ${stop.declared}`;
  if (line === undefined) {
    const why = loaded ? "No code was found at or after that line" : "No loaded script was matched to that file";
    const mayStillBind = !loaded && !isOver(run.state);
    return [`${title}: ${mayStillBind ? "not bound yet" : "never bound"}. ${why}.`];
  }

  const all = run.observer?.hits ?? [];
  const hits = all.filter((hit) => hit.binding === binding);
  const place = `${repository.show(stop.file)}:${line}`;
  const outcome = describeHits(run, binding, hits.length);
  const stale = staleBuild && `${repository.show(staleBuild)} is older than its source`;
  const lines = stale ? [`Warning: ${stale}, so the lines shown may not be what ran. Rebuild.`] : [];
  let previous: StopHit | undefined;
  for (const [number, hit] of hits.entries()) {
    const isNew = all.indexOf(hit) >= known;
    lines.push(`Hit ${number + 1}, ${hit.moment}:${isNew ? "" : " shown earlier"}`);
    if (isNew) {
      lines.push(...indent(hitLines(run, hit, previous)));
      previous = hit;
    }
    const when = hit.moment === "before the request" ? ` ${hit.moment}` : "";
    if (hit.isLast) lines.push(`The cap on hits was reached: later passes${when} were not observed.`);
  }
  if (binding.isGivenUp) lines.push("The cap on passes was reached: later ones were not observed.");
  return [`${title}: ${place === stop.declared ? "bound" : `bound at ${place}`}, ${outcome}`, ...indent(lines)];
}

export function userPause(run: TraceRun): string[] {
  const capture = run.observers.paused?.userCapture;
  if (!capture || run.state.name !== "paused by you") return [];
  if (!capture.place) return ["Paused outside the repository's code."];
  return [`Paused at ${run.plan.repository.showPlace(capture.place)}`, ...indent(captureLines(run, capture))];
}

function describeHits(run: TraceRun, { misses }: StopBinding, hits: number): string {
  const passed = `passed ${plural(misses, "time")} while its condition did not hold`;
  const hit = `hit ${plural(hits, "time")}`;
  if (hits > 0) return misses > 0 ? `${hit}, and ${passed}` : hit;
  if (misses > 0) return passed;
  const missed = run.exchange ? "not reached" : "no request was sent";
  return isOver(run.state) ? missed : `${missed} yet`;
}

function hitLines(run: TraceRun, hit: StopHit, previous: StopHit | undefined): string[] {
  const { redactor } = run;
  const problem = hit.conditionProblem && redactor.data(hit.conditionProblem);
  return [
    ...(problem ? [`Its condition could not be evaluated, which counts as a hit: ${problem}`] : []),
    ...captureLines(run, hit, previous),
    ...hit.expressions.map(({ name, value }) => redactor.values(`(expression) ${name} = ${value}`)),
  ];
}
