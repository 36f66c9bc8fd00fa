/** The graph of one workspace, brought up to date before every answer, whoever changed the files. */
import { setTimeout as sleep } from "node:timers/promises";
import { Tests } from "../../code/languages/tests.ts";
import { createGraph, isManifest } from "../../code/link/graph.ts";
import type { Graph } from "../../code/link/model.ts";
import type { FileFacts } from "../../code/read/facts.ts";
import type { Session } from "../../session.ts";
import { SerialQueue, waitFor } from "../../waiting.ts";
import { Pace } from "../../workspace/pace.ts";
import type { Hashes } from "../../workspace/scanner.ts";
import { type FileSet, Files, isMinified } from "./files.ts";
import { collectGarbage } from "./garbage.ts";
import { Parser } from "./parser.ts";
import type { GraphScope } from "./scope.ts";
import { type Snapshot, takeSnapshot } from "./snapshot.ts";
import { Spool } from "./spool.ts";
import { Texts } from "./texts.ts";
import type { View } from "./view.ts";
import { WorkBudget } from "./work-budget.ts";

const WAIT_MS = 30_000;
/** A file that is rewritten faster than it parses must not hold every answer for the whole wait. */
const MAX_ROUNDS = 3;
const PRUNE_EVERY_FILES = 500;
const TIDY_AFTER_MS = 20;

export interface CallOptions {
  signal: AbortSignal;
  onProgress?(done: number, total: number): void;
}

export class LiveGraph {
  readonly scope: GraphScope;
  readonly parser: Parser;
  readonly #session: Session;
  readonly #files: Files;
  readonly #texts: Texts;
  readonly #graph: Graph;
  readonly #calls = new SerialQueue();
  /** The content that the graph has for each source file and manifest. */
  readonly #held = new Map<string, string>();
  readonly #facts = new Map<string, FileFacts>();
  readonly #unparsed: Spool;
  #snapshot: Snapshot | undefined;
  /** The last scan that the graph held in full. */
  #complete: Hashes | undefined;
  #isWarm = false;
  #parsedSincePrune = PRUNE_EVERY_FILES;

  constructor(session: Session, scope: GraphScope) {
    this.scope = scope;
    this.#session = session;
    this.#files = new Files(session, scope);
    this.parser = new Parser(session, scope.root, (path) => this.#files.shebangAt(path));
    this.#unparsed = new Spool(session.stateDir, session.signal);
    this.#texts = new Texts(scope.root);
    this.#graph = createGraph(scope.root);
  }

  /** False before its first use, and after an answer that could not wait for parsing. */
  get isWarm(): boolean {
    return this.#isWarm;
  }

  /** Whether a new graph of the same files would differ. */
  get isOutdated(): boolean {
    return this.parser.isOutdated;
  }

  /** It does not queue behind other calls, since it reads nothing of the graph. */
  async snapshot(signal: AbortSignal): Promise<Snapshot> {
    const fileSet = await this.#files.scan(signal);
    this.#snapshot = await takeSnapshot(
      { root: this.scope.root, parser: this.parser, unparsed: this.#unparsed, signal },
      fileSet,
      this.#snapshot,
    );
    this.#session.background("saving file stamps", () => this.#files.save());
    return this.#snapshot;
  }

  /** Calls run one at a time, so that no update falls into the middle of an answer. */
  read<T extends object>(call: CallOptions, answer: (view: View) => Promise<T>): Promise<T> {
    const deadline = Date.now() + WAIT_MS;
    const answered = this.#calls.add(async () => {
      call.signal.throwIfAborted();
      const view = await this.#refresh(call, deadline);
      return answer(view).finally(() => this.#tidy(view));
    });
    return waitFor(answered, Number.POSITIVE_INFINITY, call.signal) as Promise<T>;
  }

  async #refresh({ signal, onProgress }: CallOptions, deadline: number): Promise<View> {
    const { parser } = this;
    for (let round = 1; ; round++) {
      const fileSet = await this.#files.scan(signal);
      let pending = await this.#load(parser, fileSet, signal);
      if (pending.size > 0) {
        this.#parsedSincePrune += pending.size;
        await waitFor(parser.parse(pending, onProgress), deadline - Date.now(), signal);
        pending = await this.#load(parser, fileSet, signal);
      }
      if (pending.size > 0 && round < MAX_ROUNDS && Date.now() < deadline) continue;
      this.#isWarm = pending.size === 0;
      this.#texts.follow(fileSet.files);
      const graph = this.#graph.until(signal);
      const held = { graph, workBudget: new WorkBudget(graph.meter()), facts: this.#facts, texts: this.#texts };
      const tests = new Tests(this.scope.root);
      return { session: this.#session, signal, deadline, pending, parser, tests, ...this.scope, ...fileSet, ...held };
    }
  }

  /** Gives the graph what the cache has of `files`, and returns those that it lacks. */
  async #load(parser: Parser, fileSet: FileSet, signal: AbortSignal): Promise<Hashes> {
    const { files } = fileSet;
    const pending = new Map<string, string>();
    if (files === this.#complete) return pending;
    this.#complete = undefined;
    for (const path of this.#held.keys()) if (!files.has(path)) this.#drop(path);
    const pace = new Pace(signal);
    for (const [path, hash] of files) {
      if (this.#held.get(path) === hash) continue;
      if (pace.due()) await pace.rest();
      const isSource = parser.languageOf(path) !== undefined && !isMinified(fileSet, path);
      if (!isSource) this.#drop(path);
      const facts = isSource ? parser.known(path, hash) : undefined;
      if (isSource && !facts) {
        pending.set(path, hash);
        continue;
      }
      this.#held.set(path, hash);
      if (isManifest(path)) this.#graph.setManifest(path, true);
      if (!facts) continue;
      this.#facts.set(path, facts);
      this.#graph.set(path, facts);
    }
    // Old facts would point at the wrong lines of the new text.
    for (const path of pending.keys()) this.#drop(path);
    if (pending.size > 0) return pending;
    const reclassified = parser.followTemplates(this.#facts);
    for (const path of reclassified) this.#drop(path);
    if (reclassified.length > 0) return this.#load(parser, fileSet, signal);
    this.#complete = files;
    return pending;
  }

  #drop(path: string): void {
    if (this.#held.delete(path) && isManifest(path)) this.#graph.setManifest(path, false);
    if (this.#facts.delete(path)) this.#graph.delete(path);
  }

  /** Housekeeping that runs in the background, so that no answer waits for it. */
  #tidy({ files, pending, parser }: View): void {
    const prune = pending.size === 0 && this.#parsedSincePrune >= PRUNE_EVERY_FILES;
    if (prune) this.#parsedSincePrune = 0;
    this.#session.background("collecting garbage", collectGarbage);
    this.#session.background("tidying the parse cache", async () => {
      await sleep(TIDY_AFTER_MS, undefined, { signal: this.#session.signal }).catch(() => {}); // At once on shutdown.
      await this.#files.save();
      if (prune) await parser.prune(files);
    });
  }
}
