/** A run as text, the same for the model and for the user. It states only what was observed. */
import { plural, printable } from "../text.ts";
import type { Binding } from "./debug/binder.ts";
import type { Capture, Hit } from "./debug/observer.ts";
import type { Variables } from "./debug/values.ts";
import { RECOVERY } from "./errors.ts";
import { cut, isSecretKey, REDACTED } from "./redact.ts";
import type { Run } from "./run.ts";
import type { Response } from "./server/exchange.ts";
import { isOver, label } from "./states.ts";

const LIMITS = { bodyChars: 4000, stderrChars: 3000, lineChars: 200, headers: 30 };
const ENDINGS = { kill: "killed where it stood", terminate: "detached, then terminated", exit: "by itself" };

const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

/** The first `known` hits are only counted: the reader has had them. */
export function report(run: Run, known = 0): string {
  const bindings = run.observer?.binder.bindings ?? [];
  const sections = [
    summary(run),
    ...bindings.map((binding, index) => stopSection(run, binding, index, known)),
    userPause(run),
    run.exchange?.response ? responseSection(run, run.exchange.response) : [],
    stderrSection(run),
  ];
  const text = sections.filter((lines) => lines.length > 0).map((lines) => lines.join("\n"));
  return printable(text.join("\n\n"));
}

export function headline({ id, state }: Run): string {
  return `Trace ${id}: ${label(state)}${state.name === "paused" ? `, token ${state.token}` : ""}`;
}

function summary(run: Run): string[] {
  const { state, plan, boundTo, exchange, clock, redactor } = run;
  const ending = run.server?.ending;
  const outcome = exchange?.response
    ? `responded ${exchange.response.status}`
    : exchange
      ? "sent, no response observed"
      : "not sent";
  const bound = boundTo?.join(", ");
  const lines = [
    headline(run),
    state.name === "failed" && String(state.error),
    state.name === "paused" && "Next: continue with that token, or stop. The marked line has not run yet.",
    state.name === "paused by you" && `This pause (${state.cause}) is the user's. ${RECOVERY.PAUSED_BY_USER}`,
    plan.hold && state.name === "listening" && "Next: send, or stop.",
    plan.hold && state.name === "responded" && "Next: stop.",
    `Request: ${plan.request.method} ${redactor.data(plan.request.path)}, ${redactor.values(outcome)}`,
    boundTo &&
      `Server: ${plan.repository.show(plan.entry)}${plan.tsx ? " under tsx" : ""}, ${bound ? `bound to ${bound}` : `not seen to own port ${plan.port}`}`,
    clock.heldMs > 0 && `Time held: ${Math.ceil(clock.heldMs)} ms, during which the server's clocks ran on`,
    ending && `Ended: ${ENDINGS[ending.how]}; port ${plan.port} is ${ending.portFree ? "free" : "still in use"}`,
  ];
  return lines.filter((line) => typeof line === "string");
}

function stopSection(run: Run, binding: Binding, index: number, known: number): string[] {
  const { repository, stops } = run.plan;
  const { stop, line, loaded, staleBuild } = binding;
  const all = run.observer?.hits ?? [];
  const hits = all.filter(({ at }) => at.includes(binding));
  const over = isOver(run.state);
  const title = `Stop ${index + 1} of ${stops.length}, ${stop.declared}`;
  if (line === undefined) {
    if (loaded) return [`${title}: never bound. Its file was loaded, but no code was found at or after that line.`];
    return [
      `${title}: ${over ? "never bound" : "not bound yet"}. Neither its file nor a build of it with a source map was loaded.`,
    ];
  }

  const place = `${repository.show(stop.file)}:${line}`;
  const verdict = hits.length > 0 ? `hit ${plural(hits.length, "time")}` : `not reached${over ? "" : " yet"}`;
  const lines = [`${title}: ${place === stop.declared ? "bound" : `bound at ${place}`}, ${verdict}`];
  if (staleBuild)
    lines.push(
      `  Warning: ${repository.show(staleBuild)} is older than its source, so the lines shown may not be what ran. Rebuild.`,
    );
  let previous: Hit | undefined;
  for (const [number, hit] of hits.entries()) {
    const heading = `Hit ${number + 1}, ${hit.moment}`;
    if (all.indexOf(hit) < known) lines.push(`  ${heading}: shown earlier`);
    else {
      lines.push(...indent([`${heading}:`, ...indent(captureLines(run, hit, previous))]));
      previous = hit;
    }
    if (hit.last)
      lines.push(
        `  The cap on hits was reached: later passes${hit.moment === "before the request" ? " before the request" : ""} were not observed.`,
      );
  }
  return lines;
}

function userPause(run: Run): string[] {
  const capture = run.observer?.userCapture;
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
    lines.push(`(${plural(shown.length - changed.length, "value")} shown as at the last hit)`);
  if (omitted > 0) lines.push(`(${plural(omitted, "more variable")} not shown)`);
  return lines;
}

function responseSection({ redactor }: Run, { status, headers, head, bytes, complete }: Response): string[] {
  for (const [name, value] of headers) redactor.learnFrom({ [name]: value });
  const shown = headers
    .slice(0, LIMITS.headers)
    .map(([name, value]) => `${name}: ${isSecretKey(name) ? REDACTED : cut(redactor.data(value), LIMITS.lineChars)}`);
  if (headers.length > shown.length) shown.push(`(${plural(headers.length - shown.length, "more header")} not shown)`);
  const body = Buffer.concat(head);
  const isText = !body.includes(0) && !headers.some(([name]) => /^content-encoding$/i.test(name));
  const size = `Body, ${plural(bytes, "byte")}${complete ? "" : " so far (incomplete)"}`;
  const text = cut(redactor.data(new TextDecoder().decode(body)), LIMITS.bodyChars);
  const content =
    bytes === 0 ? [size] : isText ? [`${size}:`, ...text.trimEnd().split(/\r?\n/)] : [`${size}: not text`];
  return [`Response: ${redactor.values(status)}`, ...indent([...shown, ...content])];
}

/** Shown where it is likely to hold the reason: after a failure or a server error. */
function stderrSection({ server, state, exchange, redactor }: Run): string[] {
  if (!server?.stderr || !(state.name === "failed" || exchange?.response?.status.startsWith("5"))) return [];
  const text = redactor.data(server.stderr);
  const heading = text.length > LIMITS.stderrChars ? "The end of the server's stderr:" : "The server's stderr:";
  return [heading, ...indent(text.slice(-LIMITS.stderrChars).split(/\r?\n/))];
}
