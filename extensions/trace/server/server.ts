/** The launched server, with the two debugger sessions on it: ours and the warden's. */
import type { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";
import type { Child, Outcome, Runner } from "../../process/runner.ts";
import type { Session } from "../../session.ts";
import { finishes } from "../../waiting.ts";
import { Inspector } from "../debug/inspector.ts";
import { TraceError } from "../errors.ts";
import type { Plan } from "../plan.ts";
import type { Redactor } from "../redact.ts";
import { occupancy } from "./port.ts";
import { openRecord } from "./records.ts";

const ALLOWED_ENV = [
  ...["PATH", "HOME", "USER", "LOGNAME", "LANG", "LC_ALL", "TZ", "TMPDIR", "NODE_ENV"],
  ...["SystemRoot", "USERPROFILE", "TEMP", "TMP"],
];
const GRACE_MS = 1500;
const PORT_RELEASE_MS = 1000;
const INSPECTOR_CHATTER =
  /^(Debugger (listening|attached|ending)|For help, see: https:\/\/nodejs|Waiting for the debugger).*\n?/gm;
const NEEDS_TSX = /ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX|Unknown file extension "\.[cm]?tsx?"/;

const script = (name: string): string => fileURLToPath(new URL(`../child/${name}`, import.meta.url));

export type Host = Pick<Session, "runner" | "stateDir" | "config">;

export class Server {
  /** What it wrote, once it has ended. */
  output = { stderr: "", stdout: "" };
  /** How it ended, and who was on its port afterwards if that was not free. */
  ending: { how: "kill" | "terminate" | "exit"; occupied: string | undefined } | undefined;
  readonly #runner: Runner;
  readonly #child: Child;
  readonly #warden: Child;
  readonly #plan: Plan;
  readonly #redactor: Redactor;
  readonly #record: Promise<() => Promise<void>> | undefined;
  readonly #lost = Promise.withResolvers<void>();
  #inspector: Inspector | undefined;
  #detached = false;

  constructor(host: Host, id: string, plan: Plan, redactor: Redactor, lifetimeMs: number) {
    const { node, allowEnv } = host.config.trace;
    const env = pick([...ALLOWED_ENV, ...allowEnv]);
    redactor.learnEnvironment(env);
    // The run ends itself first, in the right way. These budgets only back that up, the server's before the warden's.
    const budgetMs = lifetimeMs + 10_000;
    // The server starts first because teardown goes in that order, and it must be dead before the warden lets go.
    this.#child = host.runner.start({
      command: node,
      args: [
        `--require=${script("gate.cjs")}`,
        "--inspect-publish-uid=stderr",
        ...(plan.tsx ? ["--import", "tsx"] : []),
        plan.entry,
      ],
      cwd: plan.packageRoot,
      env: { ...env, PI_CGC_TRACE_GATE: "1" },
      budgetMs,
      keepBytes: 64 * 1024,
      escalation: [["SIGTERM", GRACE_MS]],
      whenOrphaned: "KILL",
    });
    const warden = { command: node, args: [script("warden.cjs")], cwd: plan.packageRoot, env: pick(ALLOWED_ENV) };
    this.#warden = host.runner.start({ ...warden, budgetMs: budgetMs + 10_000, escalation: [] });
    this.#runner = host.runner;
    this.#plan = plan;
    this.#redactor = redactor;
    const { pid, ended } = this.#child;
    this.#record = pid === undefined ? undefined : openRecord(host, { id, pid, entry: plan.entry, port: plan.port });
    this.#record?.catch(() => {}); // `attach` reports it.
    void ended.then(({ kind, stderr, stdout }) => {
      if (kind !== "unavailable") this.output = { stderr: ownWords(stderr), stdout: ownWords(stdout) };
    });
    void Promise.race([ended, this.#warden.ended]).then(() => this.#lost.resolve());
  }

  /** What it and its children write, as it comes. Pass the text through `ownWords` and the redactor. */
  get streams(): Pick<Child, "stdout" | "stderr"> {
    return this.#child;
  }

  /** Settles when the server or a session on it ends, whoever ended it. */
  get lost(): Promise<void> {
    return this.#lost.promise;
  }

  /** Opens both sessions and has `prepare` set its breakpoints. Only then does any of the server's code run. */
  async attach(prepare: (inspector: Inspector) => Promise<void>): Promise<Inspector> {
    const url = new URL(await firstMatch(this.#child.stderr, /ws:\/\/127\.0\.0\.1:\d+\/[\w-]+(?=\r?\n)/));
    if (this.#detached) throw new TraceError("INSPECTOR_LOST", "The run ended while the server was starting.");
    for (const part of [url.href, url.host, url.pathname.slice(1)]) this.#redactor.learn(part);
    this.#warden.stdin.write(`${this.#child.pid} ${url}\n`);
    const guarded = firstMatch(this.#warden.stdout, /attached/);

    const inspector = new Inspector(url);
    this.#inspector = inspector;
    void inspector.closed.then(this.#lost.resolve);
    await inspector.opened;
    // A server that has crashed neither exits nor prints its error until its debuggers have left.
    inspector.on("NodeRuntime.waitingForDisconnect", () => void inspector.quieten().then(() => this.#detach()));
    await inspector.send("NodeRuntime.notifyWhenWaitingForDisconnect", { enabled: true });
    await Promise.all([prepare(inspector), guarded, this.#record]);
    await inspector.send("Runtime.runIfWaitingForDebugger");
    return inspector;
  }

  /** Why it was `lost`. */
  async explainLoss(starting: boolean): Promise<TraceError> {
    if (!(await finishes(GRACE_MS, this.#child.ended)))
      return new TraceError("INSPECTOR_LOST", "A debugger session on the server closed.");
    const outcome = await this.#child.ended;
    if (outcome.kind === "unavailable") return new TraceError("NODE_UNAVAILABLE", `${outcome.stderr}.`);
    if (!this.#inspector)
      return new TraceError("NODE_UNAVAILABLE", `Node ${ending(outcome)} without opening its inspector.`);
    if (!starting) return new TraceError("SERVER_EXITED", `The server ${ending(outcome)}.`);
    if (!this.#plan.tsx && NEEDS_TSX.test(outcome.stderr)) {
      return new TraceError(
        "NODE_SERVER_SOURCE_REFUSED",
        "Node cannot run this TypeScript itself, and no tsx of the repository's was used.",
      );
    }
    const code = outcome.code === 0 ? "SERVER_NOT_LISTENING" : "SERVER_CRASHED";
    return new TraceError(code, `The server ${ending(outcome)} before it listened on port ${this.#plan.port}.`);
  }

  /** With `kill`, the SIGKILL is sent before this returns. Gives an error if the server is still there afterwards. */
  async stop(how: "kill" | "terminate"): Promise<TraceError | undefined> {
    const kill = how === "kill" || (await this.#inspector?.quieten());
    if (kill) void this.#child.stop([]);
    this.#detach();
    if (!(await finishes(GRACE_MS + 3000, this.#child.stop()))) {
      return new TraceError(
        "STOP_INCOMPLETE",
        `The server (pid ${this.#child.pid}) outlived its SIGKILL. Its record is kept.`,
      );
    }
    // A record that stays behind names a process that has gone, and the next sweep drops it.
    await this.#record?.then((close) => close()).catch(() => {});
    const { kind } = await this.#child.ended;
    const occupied = await occupancy(this.#runner, this.#plan.port, PORT_RELEASE_MS);
    if (kind !== "unavailable")
      this.ending = { how: kind === "exited" ? "exit" : kill ? "kill" : "terminate", occupied };
    return undefined;
  }

  #detach(): void {
    this.#detached = true;
    this.#inspector?.close();
    void this.#warden.stop();
  }
}

function pick(names: string[]): NodeJS.ProcessEnv {
  return Object.fromEntries(
    names.filter((name) => process.env[name] !== undefined).map((name) => [name, process.env[name]]),
  );
}

export function ownWords(output: string): string {
  return stripVTControlCharacters(output).replace(INSPECTOR_CHATTER, "").trim();
}

function ending({ code, signal }: Outcome): string {
  return signal ? `was ended by ${signal}` : `exited with code ${code}`;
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
