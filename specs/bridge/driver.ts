/** Drives the bridge alone, by its protocol, as the extension would. */
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { PROJECT, PYTHON, type Sandbox } from "../support/sandbox.ts";

const sha1 = (content: string | Buffer): string => createHash("sha1").update(content).digest("hex");

// biome-ignore lint/suspicious/noExplicitAny: each test states the shape that it expects of an answer.
type Answer = any;

interface BridgeOptions {
  cwd?: string;
  env?: Record<string, string>;
  python?: string;
  /** Goes before the command: see `Installation`. */
  offline?: string[];
}

export class BridgeProcess {
  readonly child;
  readonly progress: { phase: string; done: number; total: number }[] = [];
  readonly #lines;
  readonly #ended;
  #stderr = "";

  constructor(box: Sandbox, options: BridgeOptions = {}) {
    const { offline = [], python = PYTHON } = options;
    const [command, ...args] = [...offline, python, join(PROJECT, "extensions/cgc/bridge")];
    this.child = spawn(command, args, {
      cwd: options.cwd ?? box.root,
      env: { ...box.env, PYTHONSAFEPATH: "1", ...options.env },
    });
    this.child.stderr.on("data", (chunk) => {
      this.#stderr += chunk;
    });
    this.#lines = createInterface({ input: this.child.stdout })[Symbol.asyncIterator]();
    this.#ended = once(this.child, "exit");
    box.defer(() => this.close());
  }

  close(): Promise<unknown> {
    this.child.stdin.end();
    return this.#ended;
  }

  /** Rejects with an error that has the bridge's `code`. */
  async ask(op: string, body: object = {}, onProgress?: (phase: string) => void): Promise<Answer> {
    this.child.stdin.write(`${JSON.stringify({ id: 1, op, context: null, ...body })}\n`);
    for (;;) {
      const line = await this.#lines.next();
      if (line.done) throw Object.assign(new Error(`The bridge ended: ${this.#stderr}`), { code: "ended" });
      const { progress, error, result } = JSON.parse(line.value);
      if (error) throw Object.assign(new Error(error.message), { code: error.code });
      if (!progress) return result;
      this.progress.push(progress);
      onProgress?.(progress.phase);
    }
  }
}

/** A folder, and what the extension would remember of its last write. */
export class Workspace {
  readonly root: string;
  readonly #state: string;
  readonly #databaseDir: string;
  bridge: BridgeProcess;
  /** Folders that the workspace's ignore files would leave out. */
  ignored = [".git/", ".codegraphcontext/"];
  #last: { held: object | null; heldCounts: object | null } = { held: null, heldCounts: null };
  #description: Answer;
  /** The whole answer to the last sync. */
  synced: Answer;

  constructor(box: Sandbox, root: string, bridge = new BridgeProcess(box)) {
    this.root = root;
    this.bridge = bridge;
    this.#state = join(box.root, "state", sha1(root));
    this.#databaseDir = join(box.root, "state/database");
  }

  /** Lists the files, fills the parse cache, and gives what `sync` and `compare` both take. */
  async parsed() {
    this.#description ??= await this.bridge.ask("describe");
    const { languages, genericExtensions, genericNames } = this.#description;
    const files = readdirSync(this.root, { recursive: true, encoding: "utf8" })
      .filter((path) => !this.ignored.some((folder) => `/${path}`.includes(`/${folder}`)))
      .filter((path) => statSync(join(this.root, path), { throwIfNoEntry: false })?.isFile())
      .filter(
        (path) =>
          languages[extname(path)] ||
          genericExtensions.includes(extname(path)) ||
          genericNames.includes(basename(path)),
      )
      .map((path) => {
        const hash = sha1(readFileSync(join(this.root, path)));
        return { path, hash, result: languages[extname(path)] ? join(this.#state, sha1(path + hash)) : null };
      });
    const { passedOver } = await this.bridge.ask("parse", {
      root: this.root,
      files: files.filter((file) => file.result),
    });
    for (const file of files) if (passedOver.some(({ path }: Answer) => path === file.path)) file.result = null;
    return { root: this.root, files, workDir: join(this.#state, "work") };
  }

  async sync(overrides: object = {}, onProgress?: (phase: string) => void): Promise<Answer> {
    const request = {
      ...(await this.parsed()),
      create: true,
      databaseDir: this.#databaseDir,
      ...this.#last,
      ...overrides,
    };
    this.#last = { held: null, heldCounts: null };
    this.synced = await this.bridge.ask("sync", request, onProgress);
    const { counts } = this.synced;
    this.#last = { held: Object.fromEntries(request.files.map(({ path, hash }) => [path, hash])), heldCounts: counts };
    return counts;
  }

  /** Where the writer keeps its record of the last write. */
  get recordFile(): string {
    return join(this.#state, "work/record.sqlite");
  }

  async compare(): Promise<Answer> {
    return this.bridge.ask("compare", await this.parsed());
  }

  query(cypher: string, limits: object = {}): Promise<Answer> {
    return this.bridge.ask("query", { root: this.root, cypher, maxRows: 100, timeoutMs: 60_000, ...limits });
  }
}
