/** The launched server: one process group, with debugger sessions on its leader and on each member that listens. */
import type { Readable } from "node:stream";
import { groupOf } from "../../process/identity.ts";
import type { Child, Runner } from "../../process/runner.ts";
import type { Session } from "../../session.ts";
import { finishesWithin } from "../../waiting.ts";
import type { Inspector } from "../debug/inspector.ts";
import { TraceError } from "../errors.ts";
import { childScript, nodeArguments } from "../launch/command.ts";
import { inheritedVariables } from "../launch/environment.ts";
import type { TracePlan } from "../plan.ts";
import type { Redactor } from "../redact.ts";
import type { RequestMoment } from "../states.ts";
import { Announcements, INSPECTOR_URL } from "./announcements.ts";
import { DebuggerSessions, type Prepare } from "./debugger-sessions.ts";
import { describeExit, explainEarlyExit } from "./early-exit.ts";
import { OutputLog } from "./output.ts";
import { describeOccupant } from "./port.ts";
import { openRecord } from "./records.ts";
import { Watchdog } from "./watchdog.ts";

const GRACE_MS = 1500;
/** The time for a child process that has crashed to print its error, and for its parent to pass that on. */
const CRASH_OUTPUT_MS = 300;
const KILL_MS = 3000;
const PORT_RELEASE_MS = 1000;

export type ServerHost = Pick<Session, "runner" | "stateDir" | "config">;

export interface ProcessHooks {
  prepare: Prepare;
  onChildEnd(inspector: Inspector): void;
  onError(error: unknown): void;
}

export class Server {
  readonly output: Record<"stdout" | "stderr", OutputLog>;
  /** How it ended, and who was on its port afterwards if that was not free. */
  ending: { how: "kill" | "terminate" | "exit"; occupied: string | undefined } | undefined;
  readonly #runner: Runner;
  readonly #child: Child;
  readonly #sessions: DebuggerSessions;
  readonly #announcements: Announcements;
  readonly #plan: TracePlan;
  readonly #redactor: Redactor;
  readonly #record: Promise<() => Promise<void>> | undefined;
  readonly #disconnected = Promise.withResolvers<void>();
  #launched: Inspector | undefined;

  constructor(
    host: ServerHost,
    id: string,
    plan: TracePlan,
    redactor: Redactor,
    lifetimeMs: number,
    now: () => RequestMoment,
  ) {
    const { node, allowEnv } = host.config.trace;
    const env = { ...inheritedVariables(allowEnv), ...plan.env.fromFile, ...plan.env.declared };
    this.#announcements = new Announcements(host.stateDir, id);
    redactor.learnEnvironment(env);
    // The run ends itself first, in the right way. These budgets only back that up, the server's before the watchdog's.
    const budgetMs = lifetimeMs + 10_000;
    // The server starts first because teardown goes in that order, and it must be dead before the watchdog detaches.
    this.#child = host.runner.start({
      command: node,
      args: nodeArguments(plan),
      cwd: plan.packageRoot,
      env: { ...env, PI_CGC_TRACE_LAUNCHED: "1", PI_CGC_TRACE_FOLDER: this.#announcements.folder },
      budgetMs,
      keepBytes: 0, // `output` keeps it.
      escalation: [["SIGTERM", GRACE_MS]],
      whenOrphaned: "KILL",
    });
    const { pid, ended } = this.#child;
    const watchdog = new Watchdog(
      host.runner.start({
        command: node,
        args: [childScript("watchdog.cjs"), String(pid)],
        cwd: plan.packageRoot,
        env: inheritedVariables(),
        budgetMs: budgetMs + 10_000,
        escalation: [],
      }),
    );
    this.#sessions = new DebuggerSessions(watchdog);
    this.#runner = host.runner;
    this.#plan = plan;
    this.#redactor = redactor;
    this.#record = pid === undefined ? undefined : openRecord(host, { id, pid, entry: plan.entry, port: plan.port });
    this.#record?.catch(() => {}); // `attach` reports it.
    this.output = { stdout: new OutputLog(this.#child.stdout, now), stderr: new OutputLog(this.#child.stderr, now) };
    void Promise.race([ended, watchdog.ended]).then(() => this.#disconnected.resolve());
  }

  /** Settles when the launched process or a session on it ends, whoever ended it. */
  get disconnected(): Promise<void> {
    return this.#disconnected.promise;
  }

  /** One inspector for each process that is traced. */
  get inspectors(): Inspector[] {
    return this.#sessions.inspectors;
  }

  isChild(inspector: Inspector): boolean {
    return inspector !== this.#launched;
  }

  /** Attaches to the launched process before any of its code runs, and from then on to each child that listens. */
  async attach(hooks: ProcessHooks): Promise<Inspector> {
    const url = new URL(await firstMatch(this.#child.stderr, new RegExp(`${INSPECTOR_URL.source}(?=\\r?\\n)`)));
    if (this.#sessions.isClosed) throw new TraceError("INSPECTOR_LOST", "The run ended while the server was starting.");
    this.#redactAddress(url);
    const { inspector, running } = this.#sessions.open(url, (each) => Promise.all([hooks.prepare(each), this.#record]));
    this.#launched = inspector;
    void inspector.closed.then(this.#disconnected.resolve);
    const onChild = (pid: number, address: URL): void =>
      void this.#attachChild(pid, address, hooks).catch(hooks.onError);
    this.#announcements.watch(onChild, hooks.onError);
    await running;
    return inspector;
  }

  /**
   * Settles once this child process has ended. It never settles for the launched process, whose end is `disconnected`.
   */
  async childEnded(inspector: Inspector): Promise<void> {
    if (!this.isChild(inspector)) return new Promise(() => {});
    await inspector.closed;
    await finishesWithin(CRASH_OUTPUT_MS, this.#child.ended);
  }

  /** Says why `disconnected` settled. */
  async explainDisconnect(wasStarting: boolean): Promise<TraceError> {
    if (!(await finishesWithin(GRACE_MS, this.#child.ended)))
      return new TraceError("INSPECTOR_LOST", "A debugger session on the server closed.");
    const outcome = await this.#child.ended;
    if (outcome.kind === "unavailable") return new TraceError("NODE_UNAVAILABLE", `${outcome.stderr}.`);
    if (!this.#launched)
      return new TraceError("NODE_UNAVAILABLE", `Node ${describeExit(outcome)} without opening its inspector.`);
    if (!wasStarting) return new TraceError("SERVER_EXITED", `The server ${describeExit(outcome)}.`);
    const { stderr, stdout } = this.output;
    const printed = `${stderr.at("before the request")}\n${stdout.at("before the request")}`;
    return explainEarlyExit(this.#plan, outcome, printed);
  }

  /**
   * With `kill`, the SIGKILL is sent before this returns. It gives an error if the server is still there afterwards.
   */
  async stop(how: "kill" | "terminate"): Promise<TraceError | undefined> {
    this.#announcements.stopWatching();
    // A process that pauses while its debugger is being disabled must be killed too, or its code would run on.
    const mustKill = how === "kill" || (await this.#sessions.disable());
    if (mustKill) void this.#child.stop([]);
    this.#sessions.close();
    if (!(await finishesWithin(GRACE_MS + KILL_MS, this.#child.stop()))) {
      return new TraceError(
        "STOP_INCOMPLETE",
        `The server (pid ${this.#child.pid}) outlived its SIGKILL. Its record is kept.`,
      );
    }
    await this.#announcements.remove();
    // A record that stays behind names a process that has gone, and the next session removes it.
    await this.#record?.then((close) => close()).catch(() => {});
    const { kind } = await this.#child.ended;
    const occupied = await describeOccupant(this.#runner, this.#plan.port, PORT_RELEASE_MS);
    const signalled = mustKill ? "kill" : "terminate";
    if (kind !== "unavailable") this.ending = { how: kind === "exited" ? "exit" : signalled, occupied };
    return undefined;
  }

  async #attachChild(pid: number, url: URL, hooks: ProcessHooks): Promise<void> {
    this.#redactAddress(url);
    // Our SIGKILL would not reach a process that has left the group, so it is never paused and gets no request.
    const isInGroup = (await groupOf(this.#runner, pid)) === this.#child.pid;
    if (!isInGroup) return this.#sessions.releaseUntraced(url);
    if (this.#sessions.isClosed) return;
    const { inspector, running } = this.#sessions.open(url, hooks.prepare);
    void inspector.closed.then(() => hooks.onChildEnd(inspector));
    await running;
  }

  #redactAddress(url: URL): void {
    for (const part of [url.href, url.host, url.pathname.slice(1)]) this.#redactor.learn(part);
  }
}

function firstMatch(stream: Readable, pattern: RegExp): Promise<string> {
  return new Promise((resolve) => {
    let recent = "";
    stream.on("data", function look(chunk) {
      recent = recent.slice(-200) + chunk;
      const [match] = pattern.exec(recent) ?? [];
      if (!match) return;
      stream.off("data", look);
      resolve(match);
    });
  });
}
