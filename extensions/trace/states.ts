/** The states of a run, and the one table that decides what may be done in each. */
import { type ErrorCode, TraceError } from "./errors.ts";

export type RunState =
  | { name: "starting" | "listening" | "awaiting confirmation" | "in flight" | "responded" | "stopping" | "stopped" }
  | { name: "paused"; stop: number; of: number; token: string }
  | { name: "paused by you"; cause: string }
  | { name: "failed"; error: TraceError };

export type RequestMoment = "before the request" | "during the request" | "after the response";

/** The first four are the tool's. `pause` and `resume` are the user's `/trace pause` and `/trace continue`. */
export type RunAction = "start" | "send" | "continue" | "stop" | "pause" | "resume";

type Permissions = Record<RunAction, "allowed" | ErrorCode>;

const live: Permissions = {
  start: "RUN_ACTIVE",
  send: "RUN_BUSY",
  continue: "NOT_PAUSED",
  stop: "allowed",
  pause: "allowed",
  resume: "NOT_PAUSED",
};
const paused: Permissions = { ...live, pause: "ALREADY_PAUSED", resume: "allowed" };
const over: Permissions = {
  start: "allowed",
  send: "NO_RUN",
  continue: "NO_RUN",
  stop: "allowed",
  pause: "NO_RUN",
  resume: "NO_RUN",
};

export const TABLE: Record<RunState["name"], Permissions> = {
  starting: { ...live, pause: "RUN_BUSY" },
  listening: { ...live, send: "allowed" },
  "awaiting confirmation": { ...live, pause: "RUN_BUSY" },
  "in flight": { ...live, send: "REQUEST_ALREADY_SENT" },
  paused: { ...paused, send: "REQUEST_ALREADY_SENT", continue: "allowed" },
  "paused by you": { ...paused, send: "PAUSED_BY_USER", continue: "PAUSED_BY_USER" },
  responded: { ...live, send: "REQUEST_ALREADY_SENT" },
  stopping: { ...over, start: "RUN_BUSY" },
  failed: over,
  stopped: over,
};

/** Throws the table's refusal, if it has one. */
export function assertAllowed(state: RunState, action: RunAction): void {
  const cell = TABLE[state.name][action];
  if (cell !== "allowed") throw new TraceError(cell, `Cannot ${action}: the run is ${label(state)}.`);
}

export function isOver({ name }: RunState): boolean {
  return name === "stopped" || name === "failed";
}

export function label(state: RunState): string {
  if (state.name === "paused") return `paused at stop ${state.stop} of ${state.of}`;
  return state.name === "failed" ? `failed with ${state.error.code}` : state.name;
}
