/** Every way in which a trace can fail or be refused, with what to do about it. */
import { messageOf } from "../text.ts";

export const RECOVERY = {
  INVALID_ARGUMENTS: "Correct the arguments and call again.",
  NODE_SERVER_SOURCE_REFUSED: "Name files that exist inside the repository.",
  STOP_UNRESOLVED: "Give the stop as path:line.",
  PORT_IN_USE:
    "Give the server another port through env or args, or ask the user to free this one. Do not end its occupant yourself.",
  NODE_UNAVAILABLE: "Ask the user to set trace.node to Node 20.6 or later.",
  SERVER_CRASHED:
    "Read its stderr. If it lacks a variable, declare env or envFile, or ask the user to add the name to trace.allowEnv.",
  SERVER_NEEDS_ARGUMENTS: "Read the usage, and give what it asks for in args.",
  SERVER_NEEDS_BUILD: "Build it with source maps, and give the built file as entry. Stops stay in the source.",
  SERVER_NOT_LISTENING:
    "Declare the port that it listens on, or give it this one through env or args. No PORT variable is set unless you declare it.",
  SERVER_EXITED: "Read its stderr, then start a new run.",
  INSPECTOR_LOST: "Start a new run.",
  REQUEST_DECLINED: "Ask the user how to go on, or explain from the source. Do not send it another way.",
  CONFIRMATION_UNAVAILABLE: "Trace a GET, HEAD or OPTIONS request, or ask the user to run Pi interactively.",
  LISTENER_NOT_OWNED:
    "Use an entry whose server listens on a Node process's main thread, not in a worker thread, a container or a daemon.",
  BEFORE_FAILED:
    "Trace the earlier request by itself, then correct before or the header that refers to it. The traced request was not sent.",
  REQUEST_FAILED:
    "Read the stops and the server's stderr before you try again. The server may have acted on the request.",
  REQUEST_TIMEOUT: "Place stops to find where the server waits. It may have acted on the request.",
  PAUSE_HOLD_EXPIRED: "Start a new run and continue sooner, or leave out hold.",
  RUN_EXPIRED: "Start a new run.",
  STOP_INCOMPLETE: "Ask the user to end that process. A later session will also try to.",
  TRACE_FAILED: "Start a new run. If this happens again, report it as a fault of pi-cgc.",
  RUN_ACTIVE: "Stop this run first, as there is only one at a time.",
  NO_RUN: "Start a run first.",
  RUN_BUSY: "Wait for the step that is under way, or stop the run.",
  REQUEST_ALREADY_SENT: "Stop this run and start another, as a run has only one request.",
  NOT_PAUSED: "Wait for a pause, or stop the run.",
  ALREADY_PAUSED: "Continue or stop the run.",
  PAUSE_TOKEN_INVALID: "Pass the token of the current pause.",
  PAUSED_BY_USER: "Ask the user to type /trace continue. Only they can resume it.",
} as const;

export type ErrorCode = keyof typeof RECOVERY;

export class TraceError extends Error {
  readonly code: ErrorCode;
  readonly recovery: string;

  /** Give `recovery` only where the code's usual advice does not fit. */
  constructor(code: ErrorCode, message: string, recovery: string = RECOVERY[code]) {
    super(message);
    this.code = code;
    this.recovery = recovery;
  }

  static from(error: unknown): TraceError {
    return error instanceof TraceError ? error : new TraceError("TRACE_FAILED", `${messageOf(error)}.`);
  }

  override toString(): string {
    return `${this.code}: ${this.message} ${this.recovery}`;
  }
}
