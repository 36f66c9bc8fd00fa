/** A run as text, the same for the model and for the user. It states only what was observed. */
import { printable } from "../../text.ts";
import { RECOVERY } from "../errors.ts";
import { describeLaunch } from "../launch/command.ts";
import type { TraceRun } from "../run.ts";
import { NO_METADATA } from "../server/early-exit.ts";
import { outcomeOf } from "../server/exchange.ts";
import { label, type RunState } from "../states.ts";
import { functionsSection } from "./functions.ts";
import { outputSections } from "./output.ts";
import { responseSection } from "./response.ts";
import { stopSection, userPause } from "./stops.ts";
import { thrownSection } from "./thrown.ts";

const ENDINGS = { kill: "killed where it stood", terminate: "detached, then terminated", exit: "by itself" };
const NEXT: Partial<Record<RunState["name"], string>> = {
  listening: "Next: send, or stop.",
  paused: "Next: continue with that token, or stop. The marked line has not run yet.",
  responded: "Next: stop.",
};

/** The first `known` hits are only counted: the reader has already seen them. */
export function report(run: TraceRun, known = 0): string {
  const bindings = run.observer?.binder.bindings ?? [];
  // The response and the output are worded first, since they can reveal that a captured value is a secret.
  const response = run.exchange?.response ? responseSection(run, run.exchange.response) : [];
  const printed = outputSections(run);
  const stops = bindings.map((binding, index) => stopSection(run, binding, index, known));
  const observed = [...stops, userPause(run), thrownSection(run), functionsSection(run)];
  const sections = [summary(run), ...observed, response, ...printed].filter((lines) => lines.length > 0);
  return printable(sections.map((lines) => lines.join("\n")).join("\n\n"));
}

export function headline({ id, state }: TraceRun): string {
  return `Trace ${id}: ${label(state)}${state.name === "paused" ? `, token ${state.token}` : ""}`;
}

function summary(run: TraceRun): string[] {
  const { plan, boundTo, exchange, clock, redactor } = run;
  const ending = run.server?.ending;
  const bound = boundTo?.length ? `bound to ${boundTo.join(", ")}` : `not seen to own port ${plan.port}`;
  const isInChild = run.observer && run.server?.isChild(run.observer.inspector);
  const child = isInChild ? ", in a child process that was traced from its call of listen" : "";
  const lines = [
    headline(run),
    guidance(run),
    ...run.sender.earlier.describe(),
    `Request: ${plan.request.method} ${redactor.data(plan.request.path)}, ${redactor.values(outcomeOf(exchange))}`,
    boundTo && `Server: ${describeLaunch(plan, redactor)}${plan.tsx ? " under tsx" : ""}, ${bound}${child}`,
    boundTo &&
      plan.wantsDecoratorMetadata &&
      `Warning: ${NO_METADATA}, so injection may fail. ${RECOVERY.SERVER_NEEDS_BUILD}`,
    clock.heldMs > 0 && `Time held: ${Math.ceil(clock.heldMs)} ms, during which the server's clocks ran on`,
    ending && `Ended: ${ENDINGS[ending.how]}. ${ending.occupied ?? `Port ${plan.port} is free`}`,
  ];
  return lines.filter((line) => typeof line === "string");
}

function guidance({ state, plan }: TraceRun): string | undefined {
  if (state.name === "failed") return String(state.error);
  if (state.name === "paused by you") return `This pause (${state.cause}) is the user's. ${RECOVERY.PAUSED_BY_USER}`;
  return plan.hold ? NEXT[state.name] : undefined;
}
