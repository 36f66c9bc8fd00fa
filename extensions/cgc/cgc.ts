/** cgc as one workspace sees it: its commands and its bridge, each with its budget and the right environment. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { z } from "zod";
import type { Config } from "../config/schema.ts";
import { findExecutable, shellWord } from "../process/platform.ts";
import type { Command, Outcome, Runner } from "../process/runner.ts";
import { workspaceFolder } from "../workspace/state.ts";
import { BRIDGE_FOLDER, Bridge, BridgeError, type RequestOptions } from "./bridge-client.ts";
import { type Capabilities, cachedDescription, descriptionSchema, fingerprint } from "./description.ts";
import {
  childEnvironment,
  configFiles,
  createPerRepoFolder,
  perRepoFolder,
  UNLIMITED_POOL,
  workingFolder,
} from "./environment.ts";
import { isTransient, removeEmptySettings, STOP_OWN_SERVER } from "./falkor-lite.ts";
import { briefMessage, type Fault, NOT_INSTALLED } from "./faults.ts";
import { findCgc, findInstall, type Install } from "./install.ts";
import {
  type IndexReading,
  readIndex,
  readStats,
  readVersion,
  type StatsReading,
  type VersionReading,
} from "./output.ts";
import { matchesTopic } from "./wording.ts";

export interface CgcHost {
  config: Config;
  runner: Runner;
  stateDir: string;
}

type AskOptions = RequestOptions & { budgetMs?: number };
type Budget = keyof Config["budgets"];
/** `here` is how the command names the workspace. */
type CgcArguments = (here: string) => string[];

/** How much longer a probe may take after it has run out of time once. */
const SECOND_TRY_FACTOR = 3;

/** Whether two of `Cgc.identity` name one database, whichever cgc writes it and with whatever settings. */
export function isSameDatabase(identity: string, other: string): boolean {
  const place = (each: string): string => JSON.stringify(JSON.parse(each).slice(0, 2));
  return place(identity) === place(other);
}

/** What the user types in a shell to run the cgc that we run. A private or a configured one is not on `PATH`. */
export function shellCommandOf({ config, stateDir }: CgcHost): string {
  const executable = findCgc(config.cgc.executable, stateDir);
  return executable && executable !== findExecutable("cgc") ? shellWord(executable) : "cgc";
}

export class Cgc {
  readonly root: string;
  readonly #host: CgcHost;
  #known: { key: string; capabilities: Promise<Capabilities> } | undefined;

  constructor(host: CgcHost, root: string) {
    this.#host = host;
    this.root = root;
  }

  /** Looked up each time, so that a cgc installed during the session is found. */
  get install(): Install | undefined {
    return findInstall(this.#host.config.cgc.executable, this.#host.stateDir);
  }

  /** As `install` has it, without opening the file. */
  get executable(): string | undefined {
    return findCgc(this.#host.config.cgc.executable, this.#host.stateDir);
  }

  /** The fault to report when there is no `install`. */
  get missing(): Fault & { kind: "unavailable" } {
    const configured = this.#host.config.cgc.executable;
    const detail = configured ? `${configured} was not found, or is not executable` : NOT_INSTALLED;
    return { kind: "unavailable", cause: "missing", detail };
  }

  get context(): string | undefined {
    return this.#host.config.cgc.context;
  }

  /** In per-repo mode any command would create the database's folder, so its absence has to answer for cgc. */
  get hasNoDatabase(): boolean {
    const folder = perRepoFolder(this.root, this.context);
    return folder !== undefined && !existsSync(folder);
  }

  /** Call before a write that the user has consented to. */
  prepareDatabase(): void {
    const folder = perRepoFolder(this.root, this.context);
    if (folder) createPerRepoFolder(folder);
  }

  async version(signal?: AbortSignal): Promise<VersionReading> {
    if (!this.install) return this.missing;
    return readVersion(await this.#probe(() => ["--version"], "versionSeconds", signal));
  }

  async stats(signal?: AbortSignal): Promise<StatsReading> {
    if (this.hasNoDatabase) return { kind: "not-found" };
    await this.#removeEmptyLiteSettings();
    const args: CgcArguments = (here) => ["stats", here, ...this.#contextFlag()];
    const ask = async (env?: NodeJS.ProcessEnv): Promise<StatsReading> =>
      readStats(await this.#probe(args, "statsSeconds", signal, env));
    const reading = await ask();
    // Counting as cgc does takes a far larger pool than any write of ours.
    if (reading.kind === "inconclusive" && matchesTopic("poolFull", reading.detail)) return ask(UNLIMITED_POOL);
    return reading.kind === "unavailable" && isTransient(reading.detail) ? ask() : reading;
  }

  async index({ force }: { force: boolean }, signal?: AbortSignal): Promise<IndexReading> {
    await this.#removeEmptyLiteSettings();
    const flags = [...(force ? ["--force"] : []), ...this.#contextFlag()];
    const seconds = this.#host.config.budgets.maintenanceSeconds;
    return readIndex(await this.#run((here) => ["index", here, ...flags], seconds, signal));
  }

  /** What the bridge can do with this cgc. Cheap to call often. */
  capabilities(): Promise<Capabilities> {
    const install = this.install;
    if (!install) return Promise.resolve({ problem: this.missing.detail });
    const perRepo = perRepoFolder(this.root, this.context);
    const files = [
      install.executable,
      ...Object.values(configFiles()),
      ...(perRepo ? [join(perRepo, "config.yaml")] : []),
    ];
    const key = fingerprint([install.python, this.context, perRepo], files, process.env);
    if (this.#known?.key !== key) this.#known = { key, capabilities: this.#describe(key) };
    return this.#known.capabilities;
  }

  /** Which database, written by which cgc with which settings. A baseline holds for one identity only. */
  async identity(): Promise<string> {
    const { description: it } = await this.capabilities();
    return JSON.stringify(it ? [it.backend, it.location, it.version, it.writeSettings] : [this.context]);
  }

  /** Makes the next `capabilities` ask again, unless what is on disk still holds. */
  forget(): void {
    this.#known = undefined;
  }

  /** A bridge process that lives until it is closed. */
  startBridge(budgetMs = this.#host.config.budgets.maintenanceSeconds * 1000, sweep?: string): Bridge {
    const python = this.install?.python;
    if (!python) throw new BridgeError("failed", "the Python that cgc runs on was not found");
    const command = { ...this.#launch(), command: python, args: [BRIDGE_FOLDER], budgetMs, sweep };
    return new Bridge(this.#host.runner.start(command));
  }

  /** One request to a process of its own, which has gone, with its memory, its lock and its server, when this returns. */
  async ask<T>(op: string, body: object, schema: z.ZodType<T>, options: AskOptions): Promise<T> {
    const bridge = this.startBridge(options.budgetMs, STOP_OWN_SERVER);
    try {
      return await bridge.request(op, { root: this.root, context: this.context ?? null, ...body }, schema, options);
    } finally {
      await bridge.close();
    }
  }

  /** `ask`, for a request that opens the database. */
  async askDatabase<T>(op: string, body: object, schema: z.ZodType<T>, options: AskOptions): Promise<T> {
    await this.#removeEmptyLiteSettings();
    return this.ask(op, body, schema, options);
  }

  /** The time allowed for a quick look at the database. */
  get probeMs(): number {
    return this.#host.config.budgets.statsSeconds * 1000;
  }

  async #describe(key: string): Promise<Capabilities> {
    const file = join(workspaceFolder(this.#host.stateDir, this.root), "cgc.json");
    const ask = () => this.ask("describe", {}, descriptionSchema, { budgetMs: Math.max(this.probeMs, 30_000) });
    try {
      return { description: await cachedDescription(file, key, ask) };
    } catch (error) {
      // A bridge that was merely slow or was killed must not pass for none: that would discard a good baseline.
      const isTransientError = error instanceof BridgeError && ["timeout", "cancelled", "killed"].includes(error.code);
      if (error instanceof BridgeError && !isTransientError) return { problem: briefMessage(error.message) };
      this.forget();
      throw error;
    }
  }

  async #removeEmptyLiteSettings(): Promise<void> {
    const { description } = await this.capabilities();
    if (description?.backend === "falkordb") await removeEmptySettings(description.location);
  }

  /** A busy machine, or Python compiling a fresh install, can make a healthy cgc slow once. */
  async #probe(args: CgcArguments, budget: Budget, signal?: AbortSignal, env?: NodeJS.ProcessEnv): Promise<Outcome> {
    const seconds = this.#host.config.budgets[budget];
    const outcome = await this.#run(args, seconds, signal, env);
    return outcome.kind === "timeout" ? this.#run(args, seconds * SECOND_TRY_FACTOR, signal, env) : outcome;
  }

  #run(args: CgcArguments, seconds: number, signal?: AbortSignal, env?: NodeJS.ProcessEnv): Promise<Outcome> {
    const launch = this.#launch(env);
    const command = this.install?.executable ?? "cgc";
    const budgetMs = seconds * 1000;
    return this.#host.runner.run(
      { ...launch, command, args: args(launch.cwd === this.root ? "." : this.root), budgetMs, sweep: STOP_OWN_SERVER },
      signal,
    );
  }

  #launch(env?: NodeJS.ProcessEnv): Pick<Command, "cwd" | "env"> {
    const cwd = workingFolder(this.#host.stateDir, this.root, perRepoFolder(this.root, this.context));
    return { cwd, env: { ...childEnvironment(), ...env } };
  }

  #contextFlag(): string[] {
    return this.context ? ["--context", this.context] : [];
  }
}
