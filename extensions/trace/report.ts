/** A run as text, the same for the model and for the user. It states only what was observed. */
import { plural, printable } from "../text.ts";
import { describeLaunch } from "./consent.ts";
import type { Binding } from "./debug/binder.ts";
import type { Capture, Hit } from "./debug/observer.ts";
import type { Variables } from "./debug/values.ts";
import { RECOVERY } from "./errors.ts";
import { cut, isSecretKey, REDACTED } from "./redact.ts";
import type { Run } from "./run.ts";
import type { Response } from "./server/exchange.ts";
import { NO_METADATA } from "./server/loss.ts";
import { isOver, label, type State } from "./states.ts";

const LIMITS = { bodyChars: 4000, outputChars: 3000, lineChars: 200, headers: 30 };
const ENDINGS = { kill: "killed where it stood", terminate: "detached, then terminated", exit: "by itself" };
const NEXT: Partial<Record<State["name"], string>> = {
  listening: "Next: send, or stop.",
  paused: "Next: continue with that token, or stop. The marked line has not run yet.",
  responded: "Next: stop.",
};

const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

/** The first `known` hits are only counted: the reader has had them. */
export function report(run: Run, known = 0): string {
  const bindings = run.observer?.binder.bindings ?? [];
  // First, since the response can reveal that a value at a stop is a secret.
  const response = run.exchange?.response ? responseSection(run, run.exchange.response) : [];
  const stops = bindings.map((binding, index) => stopSection(run, binding, index, known));
  const sections = [summary(run), ...stops, userPause(run), response, outputSection(run)];
  const text = sections.filter((lines) => lines.length > 0).map((lines) => lines.join("\n"));
  return printable(text.join("\n\n"));
}

export function headline({ id, state }: Run): string {
  return `Trace ${id}: ${label(state)}${state.name === "paused" ? `, token ${state.token}` : ""}`;
}

function summary(run: Run): string[] {
  const { plan, boundTo, exchange, clock, redactor } = run;
  const ending = run.server?.ending;
  const unanswered = exchange ? "sent, no response observed" : "not sent";
  const outcome = exchange?.response ? `responded ${redactor.values(exchange.response.status)}` : unanswered;
  const bound = boundTo?.length ? `bound to ${boundTo.join(", ")}` : `not seen to own port ${plan.port}`;
  const isInChild = run.observer && run.server?.isChild(run.observer.inspector);
  const child = isInChild ? ", in a child process that was traced from its call of listen" : "";
  const lines = [
    headline(run),
    guidance(run),
    ...run.delivery.prelude.describe(),
    `Request: ${plan.request.method} ${redactor.data(plan.request.path)}, ${outcome}`,
    boundTo && `Server: ${describeLaunch(plan, redactor)}${plan.tsx ? " under tsx" : ""}, ${bound}${child}`,
    boundTo &&
      plan.wantsDecoratorMetadata &&
      `Warning: ${NO_METADATA}, so injection may fail. ${RECOVERY.SERVER_NEEDS_BUILD}`,
    clock.heldMs > 0 && `Time held: ${Math.ceil(clock.heldMs)} ms, during which the server's clocks ran on`,
    ending && `Ended: ${ENDINGS[ending.how]}. ${ending.occupied ?? `Port ${plan.port} is free`}`,
  ];
  return lines.filter((line) => typeof line === "string");
}

function guidance({ state, plan }: Run): string | undefined {
  if (state.name === "failed") return String(state.error);
  if (state.name === "paused by you") return `This pause (${state.cause}) is the user's. ${RECOVERY.PAUSED_BY_USER}`;
  return plan.hold ? NEXT[state.name] : undefined;
}

function stopSection(run: Run, binding: Binding, index: number, known: number): string[] {
  const { repository, stops } = run.plan;
  const { stop, line, loaded, staleBuild } = binding;
  const over = isOver(run.state);
  const title = `Stop ${index + 1} of ${stops.length}, ${stop.declared}`;
  if (line === undefined) {
    const why = loaded ? "No code was found at or after that line" : "No loaded script was matched to that file";
    return [`${title}: ${over || loaded ? "never bound" : "not bound yet"}. ${why}.`];
  }

  const all = run.observer?.hits ?? [];
  const hits = all.filter(({ at }) => at.includes(binding));
  const place = `${repository.show(stop.file)}:${line}`;
  const unreached = run.exchange ? "not reached" : "no request was sent";
  const verdict = hits.length > 0 ? `hit ${plural(hits.length, "time")}` : `${unreached}${over ? "" : " yet"}`;
  const stale = staleBuild && `${repository.show(staleBuild)} is older than its source`;
  const lines = stale ? [`Warning: ${stale}, so the lines shown may not be what ran. Rebuild.`] : [];
  let previous: Hit | undefined;
  for (const [number, hit] of hits.entries()) {
    const isNew = all.indexOf(hit) >= known;
    lines.push(`Hit ${number + 1}, ${hit.moment}:${isNew ? "" : " shown earlier"}`);
    if (isNew) {
      lines.push(...indent(captureLines(run, hit, previous)));
      previous = hit;
    }
    const when = hit.moment === "before the request" ? ` ${hit.moment}` : "";
    if (hit.last) lines.push(`The cap on hits was reached: later passes${when} were not observed.`);
  }
  return [`${title}: ${place === stop.declared ? "bound" : `bound at ${place}`}, ${verdict}`, ...indent(lines)];
}

function userPause(run: Run): string[] {
  const capture = run.observers.halted?.userCapture;
  if (!capture || run.state.name !== "paused by you") return [];
  if (!capture.place) return ["Paused outside the repository's code."];
  return [
    `Paused at ${run.plan.repository.show(capture.place.file)}:${capture.place.line}`,
    ...indent(captureLines(run, capture)),
  ];
}

/** What `previous` already showed is left out. */
function captureLines({ redactor }: Run, { place, source, stack, variables }: Capture, previous?: Capture): string[] {
  const width = String(source.at(-1)?.line).length;
  const excerpt = source.map(({ line, text }) => {
    return `${line === place?.line ? ">" : " "} ${String(line).padStart(width)} | ${cut(redactor.values(text), LIMITS.lineChars)}`.trimEnd();
  });
  return [
    ...(previous ? [] : excerpt),
    ...(String(stack) === String(previous?.stack) ? [] : [`Stack: ${stack.join(" < ")}`]),
    ...variableLines(variables, previous?.variables).map((line) => redactor.values(line)),
  ];
}

function variableLines({ shown, omitted }: Variables, previous: Variables | undefined): string[] {
  const changed = shown.filter(
    ({ name, value }) => !previous?.shown.some((old) => old.name === name && old.value === value),
  );
  const lines = changed.map(({ name, value, outer }) => `${outer ? "(outer) " : ""}${name} = ${value}`);
  if (changed.length < shown.length)
    lines.push(`(${plural(shown.length - changed.length, "value")} shown at the last hit, the same here)`);
  if (omitted > 0) lines.push(`(${plural(omitted, "more variable")} not shown)`);
  return lines;
}

function responseSection({ redactor }: Run, { status, headers, head, bytes, complete }: Response): string[] {
  redactor.learnPairs(headers);
  const shown = headers
    .slice(0, LIMITS.headers)
    .map(([name, value]) => `${name}: ${isSecretKey(name) ? REDACTED : cut(redactor.data(value), LIMITS.lineChars)}`);
  if (headers.length > shown.length) shown.push(`(${plural(headers.length - shown.length, "more header")} not shown)`);
  const body = Buffer.concat(head);
  const isText = !body.includes(0) && !headers.some(([name]) => /^content-encoding$/i.test(name));
  const size = `Body, ${plural(bytes, "byte")}${complete ? "" : " so far (incomplete)"}`;
  const text = isText ? cut(redactor.data(new TextDecoder().decode(body)), LIMITS.bodyChars) : "";
  const content =
    bytes === 0 ? [size] : isText ? [`${size}:`, ...text.trimEnd().split(/\r?\n/)] : [`${size}: not text`];
  return [`Response: ${redactor.values(status)}`, ...indent([...shown, ...content])];
}

/** Shown where it is likely to hold the reason: after a failure or a server error. */
function outputSection({ server, state, exchange, redactor }: Run): string[] {
  if (!server || !(state.name === "failed" || exchange?.response?.status.startsWith("5"))) return [];
  // Loggers such as Fastify's write errors to stdout.
  const stream = server.output.stderr ? "stderr" : "stdout";
  const text = redactor.data(server.output[stream]);
  if (!text) return [];
  const heading = `The ${text.length > LIMITS.outputChars ? "end of the " : ""}server's ${stream}:`;
  return [heading, ...indent(text.slice(-LIMITS.outputChars).toWellFormed().split(/\r?\n/))];
}
