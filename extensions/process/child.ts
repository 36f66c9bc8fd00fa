/** One child process with a time budget, bounded output and its own process group. */
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { PassThrough, type Readable, type Writable } from "node:stream";
import { messageOf } from "../text.ts";
import { findExecutable, hasProcessGroups, signalGroup } from "./platform.ts";
import type { OrphanSignal } from "./reaper.ts";
import { type Sweeper, startSweeper } from "./sweeper.ts";
import { Tail } from "./tail.ts";
import { registerForTeardown } from "./teardown.ts";
import { type Escalation, GRACEFUL, terminate } from "./terminate.ts";

const KEEP_BYTES = 256 * 1024;
/** A descendant that left the group can hold our pipes open for ever, so `close` is not waited for beyond this. */
const PIPE_GRACE_MS = 500;

export interface Command {
  /** An absolute path, or a name to look up on our own `PATH`. Never given to a shell. */
  command: string;
  args: readonly string[];
  cwd: string;
  /** The child's whole environment. Default: ours. */
  env?: NodeJS.ProcessEnv;
  budgetMs: number;
  /** How much of the end of each stream the outcome keeps. Default: 256 KiB. */
  keepBytes?: number;
  /** Of stdout. Default: UTF-8. */
  encoding?: BufferEncoding;
  /** How it is ended on a timeout, a cancel or a shutdown. Default: SIGINT, SIGTERM, SIGKILL. */
  escalation?: Escalation;
  /** Its first signal if Pi is SIGKILLed; SIGKILL follows after 2 s. Default: `INT`. */
  whenOrphaned?: OrphanSignal;
  /** Shell code that ends what it leaves outside its group (`sweeper.ts`). What that prints is added to `stderr`. */
  sweep?: string;
}

export interface Outcome {
  /** `unavailable`: it could not be started, and `stderr` says why. */
  kind: "exited" | "timeout" | "cancelled" | "unavailable";
  code: number | null;
  signal: NodeJS.Signals | null;
  stdout: string;
  stderr: string;
  truncated: boolean;
}

export interface Child {
  /** Also the id of its process group. Undefined if it never started. */
  pid: number | undefined;
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Settles once the whole group is gone. Never rejects. */
  ended: Promise<Outcome>;
  /** Ends the group. With `[]` that is a SIGKILL, sent before this returns. */
  stop(escalation?: Escalation): Promise<Outcome>;
}

export function startChild(spec: Command): Child {
  const executable = findExecutable(spec.command);
  if (!executable) return neverStarted("unavailable", `${spec.command} was not found, or is not executable`);
  let sweeper: Sweeper | undefined;
  try {
    if (spec.sweep) sweeper = startSweeper(spec.sweep);
    const env = sweeper ? { ...(spec.env ?? process.env), TMPDIR: sweeper.folder } : spec.env;
    const options = { cwd: spec.cwd, env, detached: hasProcessGroups, windowsHide: true };
    return withSweeper(supervise(spawn(executable, spec.args, options), spec), sweeper);
  } catch (error) {
    return withSweeper(neverStarted("unavailable", messageOf(error)), sweeper);
  }
}

/** A child that has a sweeper counts as ended only once the sweeper has finished too. */
function withSweeper(child: Child, sweeper: Sweeper | undefined): Child {
  if (!sweeper) return child;
  const ended = child.ended.then(async (outcome) => ({
    ...outcome,
    stderr: outcome.stderr + (await sweeper.finish()),
  }));
  return { ...child, ended, stop: (escalation) => child.stop(escalation).then(() => ended) };
}

export function neverStarted(kind: Outcome["kind"], stderr = ""): Child {
  const ended = Promise.resolve<Outcome>({ kind, code: null, signal: null, stdout: "", stderr, truncated: false });
  const closed = (): PassThrough => new PassThrough().end();
  return { pid: undefined, stdin: new PassThrough(), stdout: closed(), stderr: closed(), ended, stop: () => ended };
}

function supervise(child: ChildProcessWithoutNullStreams, spec: Command): Child {
  const { pid, stdin, stdout, stderr } = child;
  if (pid === undefined) {
    const failed = neverStarted("unavailable");
    const reason = new Promise<Error>((resolve) => child.once("error", resolve));
    const ended = reason.then(async ({ message }) => ({ ...(await failed.ended), stderr: message }));
    return { ...failed, ended, stop: () => ended };
  }

  const out = new Tail(spec.keepBytes ?? KEEP_BYTES);
  const err = new Tail(spec.keepBytes ?? KEEP_BYTES);
  stdout.on("data", (chunk) => out.push(Buffer.from(chunk)));
  stderr.on("data", (chunk) => err.push(Buffer.from(chunk)));
  stdin.on("error", () => {}); // It ended without reading its input, which the outcome reports.

  // The first cause wins: a shutdown during the grace period of a timeout is still a timeout.
  let stoppedBy: "timeout" | "cancelled" | undefined;
  let stopping: Promise<void> | undefined;
  let exited = false;
  const stop = (why: "timeout" | "cancelled", escalation = spec.escalation ?? GRACEFUL): void => {
    if (exited && !stopping) return;
    stoppedBy ??= why;
    if (escalation.length === 0) signalGroup(pid, "SIGKILL");
    stopping ??= terminate(pid, escalation);
  };
  const budget = setTimeout(stop, spec.budgetMs, "timeout");
  const release = registerForTeardown({
    leader: pid,
    whenOrphaned: spec.whenOrphaned ?? "INT",
    killNow: () => stop("cancelled", []),
  });

  const closed = new Promise<void>((resolve) => child.once("close", () => resolve()));
  const ended = new Promise<void>((resolve) => child.once("exit", () => resolve())).then(async (): Promise<Outcome> => {
    exited = true;
    clearTimeout(budget);
    await stopping;
    stopping = undefined; // From here the id may be given to another process, which must get no signal of ours.
    release();
    const giveUp = setTimeout(() => [stdout, stderr].map((pipe) => pipe.destroy()), PIPE_GRACE_MS);
    await closed;
    clearTimeout(giveUp);
    stdin.destroy();
    return {
      kind: stoppedBy ?? "exited",
      code: child.exitCode,
      signal: child.signalCode,
      stdout: out.text(spec.encoding),
      stderr: err.text(),
      truncated: out.truncated || err.truncated,
    };
  });

  return {
    pid,
    stdin,
    stdout,
    stderr,
    ended,
    stop(escalation) {
      stop("cancelled", escalation);
      return ended;
    },
  };
}
