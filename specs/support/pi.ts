/** Drives a real Pi, on Node, with this extension and a scripted model. */
import { type ChildProcessWithoutNullStreams, execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Json, Model, textOf } from "./model.ts";
import { NODE, PROJECT, type Sandbox, until } from "./sandbox.ts";

export const PI = [NODE, join(PROJECT, "node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js")];
export const EXTENSION = join(PROJECT, "extensions/index.ts");
const PATIENCE_MS = 120_000;

export interface PiOptions {
  env?: Record<string, string>;
  args?: string[];
  /** Default: this checkout's extension. */
  extensions?: string[];
  /** Default: the development Pi on Node 22. */
  bin?: string[];
}

export interface ToolResult {
  name: string;
  isError: boolean;
  text: string;
  details: Json;
}

/** Starts a model, and returns the command line and environment of a Pi that uses it, in any mode. */
export async function preparePi(box: Sandbox, options: PiOptions = {}) {
  const model = await Model.start();
  box.defer(() => model.close());
  // Pis that share an agent folder each get a provider of their own.
  const provider = `scripted-${new URL(model.url).port}`;
  const known = providers.get(box) ?? {};
  known[provider] = { baseUrl: model.url, api: "openai-completions", apiKey: "none", models: [{ id: "m" }] };
  providers.set(box, known);
  const models = join(box.agentDir, "models.json");
  writeFileSync(`${models}.new`, JSON.stringify({ providers: known }));
  renameSync(`${models}.new`, models);
  const extensions = (options.extensions ?? [EXTENSION]).flatMap((path) => ["-e", path]);
  const argv = [...(options.bin ?? PI), "--provider", provider, "--model", "m", ...extensions, ...(options.args ?? [])];
  return { model, argv, env: { ...box.env, ...options.env } };
}
const providers = new WeakMap<Sandbox, Record<string, object>>();

/** Pi in RPC mode, ready for commands. It is stopped with the sandbox. */
export async function startPi(box: Sandbox, cwd: string, options: PiOptions = {}): Promise<Pi> {
  const { model, argv, env } = await preparePi(box, options);
  const [command = "", ...args] = [...argv, "--mode", "rpc", "-e", join(import.meta.dirname, "reload.ts")];
  const pi = new Pi(spawn(command, args, { cwd, env }), model);
  box.defer(() => pi.stop());
  await pi.send({ type: "get_state" });
  return pi;
}

/** One `pi -p` run to its end. `script` queues the model's replies. */
export async function printPi(
  box: Sandbox,
  cwd: string,
  prompt: string,
  options: PiOptions & { script?: (model: Model) => unknown } = {},
) {
  const { model, argv, env } = await preparePi(box, options);
  options.script?.(model);
  const [command = "", ...args] = [...argv, "-p", prompt];
  return new Promise<{ code: number | null; stdout: string; stderr: string; model: Model }>((resolve) => {
    const child = execFile(command, args, { cwd, env, timeout: PATIENCE_MS }, (_error, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr, model }),
    );
    child.stdin?.end();
  });
}

const isUi = (event: Json, ...methods: string[]): boolean =>
  event.type === "extension_ui_request" && methods.includes(event.method);

const toolResultsIn = (events: Json[]): ToolResult[] =>
  events
    .filter(({ type }) => type === "tool_execution_end")
    .map(({ toolName, isError, result }) => ({
      name: toolName,
      isError,
      text: textOf(result?.content),
      details: result?.details,
    }));

export class Pi {
  readonly model: Model;
  readonly events: Json[] = [];
  readonly exited: Promise<{ code: number | null; signal: string | null }>;
  stderr = "";
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #changes = new EventEmitter().setMaxListeners(0);
  readonly #dialogsTaken = new Set<string>();
  #commands = 0;
  #ended = false;

  constructor(child: ChildProcessWithoutNullStreams, model: Model) {
    this.#child = child;
    this.model = model;
    this.exited = once(child, "close").then(([code, signal]) => {
      this.#ended = true;
      this.#changes.emit("change");
      return { code, signal };
    });
    child.stdin.on("error", () => {}); // Pi has gone, which `waitFor` reports.
    child.stderr.setEncoding("utf8").on("data", (text) => {
      this.stderr += text;
    });
    let partial = "";
    child.stdout.setEncoding("utf8").on("data", (text) => {
      const lines = (partial + text).split("\n");
      partial = lines.pop() ?? "";
      this.events.push(...lines.map((line) => JSON.parse(line)));
      this.#changes.emit("change");
    });
  }

  get pid(): number {
    return this.#child.pid as number;
  }

  get notices(): string[] {
    return this.events.filter((event) => isUi(event, "notify")).map(({ message }) => message);
  }

  get dialogs(): Json[] {
    return this.events.filter((event) => isUi(event, "select", "confirm", "input"));
  }

  get errors(): Json[] {
    return this.events.filter(({ type }) => type === "extension_error");
  }

  get toolResults(): ToolResult[] {
    return toolResultsIn(this.events);
  }

  /** Every text that a status entry has had, oldest first. */
  statuses(key: string): (string | undefined)[] {
    return this.events.filter((e) => isUi(e, "setStatus") && e.statusKey === key).map(({ statusText }) => statusText);
  }

  /** The first event at or after index `from` that matches, whether or not it has arrived yet. */
  async waitFor(what: string, match: (event: Json) => boolean, from = 0, ms = PATIENCE_MS): Promise<Json> {
    const signal = AbortSignal.timeout(ms);
    for (let next = from; ; await once(this.#changes, "change", { signal }).catch(() => {})) {
      for (; next < this.events.length; next++) if (match(this.events[next])) return this.events[next];
      if (!this.#ended && !signal.aborted) continue;
      const seen = [...this.notices.slice(-5), this.stderr].join("\n");
      throw new Error(`${this.#ended ? "Pi ended" : "Timed out"} while waiting for ${what}\n${seen}`);
    }
  }

  async waitForNotice(pattern: RegExp, from = 0): Promise<string> {
    return (await this.waitFor(`notice ${pattern}`, (e) => isUi(e, "notify") && pattern.test(e.message), from)).message;
  }

  /** The oldest dialog that this has not returned before: `{id, method, title, options?}`. */
  async nextDialog(): Promise<Json> {
    const isNew = (event: Json) => isUi(event, "select", "confirm", "input") && !this.#dialogsTaken.has(event.id);
    const dialog = await this.waitFor("a dialog", isNew);
    this.#dialogsTaken.add(dialog.id);
    return dialog;
  }

  /** A string answers a select or an input, a boolean a confirm; null cancels. */
  answer({ id }: Json, value: string | boolean | null): void {
    const reply = value === null ? { cancelled: true } : { [typeof value === "string" ? "value" : "confirmed"]: value };
    this.#write({ type: "extension_ui_response", id, ...reply });
  }

  /** Any RPC command, such as `{type: "new_session"}`. Returns its data. */
  async send(command: Json): Promise<Json> {
    const id = `c${++this.#commands}`;
    const from = this.events.length;
    this.#write({ ...command, id });
    const response = await this.waitFor(command.type, (event) => event.type === "response" && event.id === id, from);
    if (!response.success) throw new Error(`${command.type}: ${response.error}`);
    return response.data;
  }

  /** A prompt or a slash command, to its end. Do not await it yet if it opens a dialog. */
  async prompt(message: string): Promise<{ toolResults: ToolResult[]; notices: string[] }> {
    const from = this.events.length;
    const noticesBefore = this.notices.length;
    const { disposition } = await this.send({ type: "prompt", message });
    if (disposition !== "handled") await this.waitFor("the run's end", ({ type }) => type === "agent_settled", from);
    return { toolResults: toolResultsIn(this.events.slice(from)), notices: this.notices.slice(noticesBefore) };
  }

  /** One run in which the model calls one tool. */
  async callTool(name: string, args: object = {}): Promise<ToolResult> {
    this.model.callTool(name, args).say("done");
    const [result] = (await this.prompt("go")).toolResults;
    if (!result) throw new Error(`${name} gave no result\n${this.stderr}`);
    return result;
  }

  /** Resumes an empty session in that folder, which costs far less than another Pi. */
  async enter(box: Sandbox, cwd: string): Promise<void> {
    const header = { type: "session", version: 3, id: randomUUID(), timestamp: new Date().toISOString(), cwd };
    const sessionPath = join(box.root, `${header.id}.jsonl`);
    writeFileSync(sessionPath, `${JSON.stringify(header)}\n`);
    await this.send({ type: "switch_session", sessionPath });
  }

  reload(): Promise<unknown> {
    return this.prompt("/test-reload");
  }

  /** `/cgc status --json`. Its notice is taken out of `notices`, so that asking does not change what a test sees. */
  async gateStatus(): Promise<Json> {
    const from = this.events.length;
    await this.send({ type: "prompt", message: "/cgc status --json" });
    const isStatus = (event: Json) => isUi(event, "notify") && event.message.startsWith("{");
    const event = await this.waitFor("the gate's status", isStatus, from);
    event.method = "gateStatus";
    return JSON.parse(event.message);
  }

  /** The gate's status once nothing is running or about to. */
  async settled(ms = PATIENCE_MS): Promise<Json> {
    const idle = async () => {
      const status = await this.gateStatus();
      if (status.working === null) return status;
      const from = this.events.length;
      await this.waitFor("a status change", (event) => isUi(event, "setStatus"), from, 500).catch(() => {});
    };
    return until("the gate to settle", idle, ms);
  }

  /** Closes stdin, or sends a signal, and waits for Pi to end. */
  async stop(signal?: NodeJS.Signals): Promise<{ code: number | null; signal: string | null }> {
    if (signal) this.#child.kill(signal);
    else this.#child.stdin.end();
    const timer = setTimeout(() => this.#child.kill("SIGKILL"), 30_000);
    return this.exited.finally(() => clearTimeout(timer));
  }

  #write(record: object): void {
    this.#child.stdin.write(`${JSON.stringify(record)}\n`);
  }
}
