/** The one way to start a program. A session has one runner, and closing it ends every child that it started. */
import { type Child, type Command, neverStarted, type Outcome, startChild } from "./child.ts";

export type { Child, Command, Outcome };

export interface Runner {
  /**
   * Runs to the end. Calls in flight with the same folder, arguments, input and environment share one child,
   * which is stopped once all of them have aborted.
   */
  run(command: Command & { input?: string }, signal?: AbortSignal): Promise<Outcome>;
  /** Starts a child to talk to. */
  start(command: Command): Child;
  close(): Promise<void>;
}

export function createRunner(): Runner {
  const children = new Set<Child>();
  const inFlight = new Map<string, { child: Child; callers: number }>();
  let closed = false;

  function start(command: Command): Child {
    if (closed) return neverStarted("cancelled");
    const child = startChild(command);
    children.add(child);
    void child.ended.then(() => children.delete(child));
    return child;
  }

  async function run(command: Command & { input?: string }, signal?: AbortSignal): Promise<Outcome> {
    if (signal?.aborted) return neverStarted("cancelled").ended;
    const key = keyOf(command);
    const shared = inFlight.get(key) ?? { child: start(command), callers: 0 };
    if (shared.callers++ === 0) shared.child.stdin.end(command.input);
    inFlight.set(key, shared);
    const forget = (): boolean => inFlight.get(key) === shared && inFlight.delete(key);

    const { promise: left, resolve: leave } = Promise.withResolvers<Outcome>();
    const onAbort = (): void => {
      const last = --shared.callers === 0;
      if (last) forget();
      leave(last ? shared.child.stop() : neverStarted("cancelled").ended);
    };
    signal?.addEventListener("abort", onAbort, { once: true });
    try {
      return await Promise.race([shared.child.ended.finally(forget), left]);
    } finally {
      signal?.removeEventListener("abort", onAbort);
    }
  }

  async function close(): Promise<void> {
    closed = true;
    await Promise.all([...children].map((child) => child.stop()));
  }

  return { run, start, close };
}

/** Calls with one key would give the same output. The order of the variables makes no difference. */
function keyOf({ cwd, command, args, input, env = process.env }: Command & { input?: string }): string {
  const variables = Object.entries(env).filter(([, value]) => value !== undefined);
  return JSON.stringify([cwd, command, args, input, variables.sort()]);
}

/** Whether the program ran to its end and reported success. */
export function succeeded(outcome: Outcome): boolean {
  return outcome.kind === "exited" && outcome.code === 0;
}
