/** The graph as one session has it. Each tool's own code loads when it is first used. */
import { join } from "node:path";
import type { IndexAccess } from "../feature.ts";
import { lazy } from "../lazy.ts";
import type { Session } from "../session.ts";
import { register } from "../workspace/registry.ts";
import type { Requests, Tool } from "./declarations.ts";
import { type Answer, textOf } from "./layout.ts";
import { caveatsOf, progressOf } from "./live/gaps.ts";
import { type Call, LiveGraph } from "./live/live.ts";
import { type Scope, ScopeChange, widestScope } from "./live/scope.ts";
import { unreadLines } from "./live/unread.ts";
import type { View } from "./live/view.ts";
import { resolveName } from "./names/resolve.ts";
import { Notes } from "./note/note.ts";

export type Linked = Exclude<Tool, "query">;

export interface Place {
  /** Absolute. */
  path: string;
  line: number;
  endLine: number;
}

const ANSWERS: { [T in Linked]: () => Promise<(view: View, request: Requests[T]) => Promise<Answer>> } = {
  symbol: async () => (await lazy(() => import("./symbol/symbol.ts"))).answerSymbol,
  impact: async () => (await lazy(() => import("./impact/impact.ts"))).answerImpact,
  path: async () => (await lazy(() => import("./path.ts"))).answerPath,
  explore: async () => (await lazy(() => import("./explore/explore.ts"))).answerExplore,
};

export class GraphService {
  readonly #session: Session;
  readonly #index: IndexAccess;
  #open: { live: LiveGraph; notes: Notes } | undefined;

  constructor(session: Session, index: IndexAccess) {
    this.#session = session;
    this.#index = index;
  }

  /** Undefined until the graph has been asked something. */
  get opened(): { live: LiveGraph; notes: Notes } | undefined {
    return this.#open;
  }

  async answer<T extends Tool>(tool: T, request: Requests[T], call: Call): Promise<{ text: string; details: unknown }> {
    const { lines, details = {} } = await (tool === "query"
      ? this.#query(request as Requests["query"], call)
      : this.#linked(tool as Linked, request as Requests[Linked], call));
    return { text: textOf(lines), details };
  }

  /** A name's definitions. Throws where an empty or a short list could not be trusted. */
  async locate(name: string, call: Call): Promise<Place[]> {
    return this.#read(call, async (view) => {
      if (view.pending.size > 0) throw new Error(`the graph is ${progressOf(view)}`);
      const found = await resolveName(view, name);
      if (found.kind === "unanswerable") throw new Error(found.reason);
      const definitions = found.kind === "definitions" ? found.definitions : [];
      return definitions.map(({ path, line, endLine }) => ({ path: join(view.root, path), line, endLine }));
    });
  }

  async #query({ cypher }: Requests["query"], { signal }: Call): Promise<Answer> {
    return (await lazy(() => import("./query.ts"))).answerQuery(this.#session, this.#index, cypher, signal);
  }

  async #linked<T extends Linked>(tool: T, request: Requests[T], call: Call): Promise<Answer> {
    const answer = await ANSWERS[tool]();
    return this.#read(call, async (view) => {
      const { lines, details, subjects } = await answer(view, request);
      return { lines: [...caveatsOf(view), ...lines, ...unreadLines(view, subjects)], details };
    });
  }

  /** The scope only ever narrows, so that a repository past the limit is not counted again for each answer. */
  async #read<T extends object>(call: Call, answer: (view: View) => Promise<T>): Promise<T> {
    if (this.#open?.live.isOutdated) await this.#enter(this.#open.live.scope);
    const live = this.#open?.live ?? (await this.#enter(widestScope(this.#session)));
    try {
      return await live.read(call, answer);
    } catch (error) {
      if (!(error instanceof ScopeChange)) throw error;
      if (this.#open?.live === live) await this.#enter(error.next);
      return this.#read(call, answer);
    }
  }

  async #enter(scope: Scope): Promise<LiveGraph> {
    const before = this.#open;
    // State that cannot be saved costs only time.
    await register(this.#session.stateDir, scope.root).catch(() => {});
    if (this.#open && this.#open !== before) return this.#open.live;
    const live = new LiveGraph(this.#session, scope);
    this.#open = { live, notes: new Notes(live) };
    return live;
  }
}
