/** The graph as one session has it. Each tool's own code loads when it is first used. */

import { join } from "node:path";
import { isField } from "../code/link/model.ts";
import type { Route } from "../code/routes/model.ts";
import type { Completion, IndexAccess } from "../feature.ts";
import { lazy } from "../lazy.ts";
import type { Session } from "../session.ts";
import { register } from "../workspace/registry.ts";
import type { Requests, Tool } from "./declarations.ts";
import { answerText, type ToolAnswer } from "./layout.ts";
import { caveatsOf, progressOf } from "./live/gaps.ts";
import { type CallOptions, LiveGraph } from "./live/live.ts";
import { type GraphScope, ScopeChange, widestScope } from "./live/scope.ts";
import type { Snapshot } from "./live/snapshot.ts";
import { unreadLines } from "./live/unread.ts";
import type { View } from "./live/view.ts";
import { completeName } from "./names/complete.ts";
import { resolveNameOrRoute } from "./names/routes.ts";
import { handlerCode } from "./routes/rows.ts";

export type LinkedTool = Exclude<Tool, "query">;

export interface DefinitionLocation {
  /** Absolute. */
  path: string;
  line: number;
  endLine: number;
}

/** How often background work waits for parsing, for up to 30 s each time. */
const MAX_WAITS = 10;

const ANSWERS: { [T in LinkedTool]: () => Promise<(view: View, request: Requests[T]) => Promise<ToolAnswer>> } = {
  symbol: async () => (await lazy(() => import("./symbol/symbol.ts"))).answerSymbol,
  impact: async () => (await lazy(() => import("./impact/impact.ts"))).answerImpact,
  path: async () => (await lazy(() => import("./path/path.ts"))).answerPath,
  explore: async () => (await lazy(() => import("./explore/explore.ts"))).answerExplore,
  map: async () => (await lazy(() => import("./map/map.ts"))).answerMap,
};

export class GraphService {
  readonly #session: Session;
  readonly #index: IndexAccess;
  #live: LiveGraph | undefined;
  #isWarming = false;

  constructor(session: Session, index: IndexAccess) {
    this.#session = session;
    this.#index = index;
  }

  async answer<T extends Tool>(
    tool: T,
    request: Requests[T],
    call: CallOptions,
  ): Promise<{ text: string; details: unknown }> {
    const { lines, details = {} } = await (tool === "query"
      ? this.#query(request as Requests["query"], call)
      : this.#linked(tool as LinkedTool, request as Requests[LinkedTool], call));
    return { text: answerText(lines), details };
  }

  /** A name's definitions, without fields, which hold no code to stop in. Throws where an empty or a short list could not be trusted. */
  async locate(name: string, call: CallOptions): Promise<DefinitionLocation[]> {
    return this.#read(call, async (view) => {
      if (view.pending.size > 0) throw new Error(`the graph is ${progressOf(view)}`);
      const found = await resolveNameOrRoute(view, name);
      if (found.kind === "unanswerable") throw new Error([found.reason, ...(found.details ?? [])].join("\n"));
      if (found.kind === "routes") return handlersOf(view, found.routes);
      const definitions = found.kind === "definitions" ? found.definitions.filter((each) => !isField(each)) : [];
      return definitions.map(({ path, line, endLine }) => ({ path: join(view.root, path), line, endLine }));
    });
  }

  complete(typed: string): Promise<Completion[]> {
    return this.#read({ signal: this.#session.signal }, async (view) => completeName(view, typed));
  }

  /** The live graph, which reads no file until it is asked something. */
  async live(): Promise<LiveGraph> {
    if (this.#live && !this.#live.isOutdated) return this.#live;
    return this.#enter(this.#live?.scope ?? widestScope(this.#session));
  }

  snapshot(): Promise<Snapshot> {
    return this.#inScope((live) => live.snapshot(this.#session.signal));
  }

  /** For work in the background, which can afford to wait until all is parsed. */
  async readWhole<T>(answer: (view: View) => Promise<T>): Promise<T> {
    for (let waits = 1; ; waits++) {
      const { answered } = await this.#read({ signal: this.#session.signal }, async (view) => {
        const isWorthWaiting = view.pending.size > 0 && Date.now() >= view.deadline && waits < MAX_WAITS;
        return { answered: isWorthWaiting ? undefined : { result: await answer(view) } };
      });
      if (answered) return answered.result;
    }
  }

  /** Loads the graph ahead of its use. Whatever goes wrong is reported by that use. */
  warmUp(): void {
    if (this.#isWarming || this.#live?.isWarm) return;
    this.#isWarming = true;
    this.#session.background("loading the graph", () => this.readWhole(async () => {}).catch(() => {}));
  }

  async #query({ cypher }: Requests["query"], { signal }: CallOptions): Promise<ToolAnswer> {
    return (await lazy(() => import("./query.ts"))).answerQuery(this.#session, this.#index, cypher, signal);
  }

  async #linked<T extends LinkedTool>(tool: T, request: Requests[T], call: CallOptions): Promise<ToolAnswer> {
    const answer = await ANSWERS[tool]();
    return this.#read(call, async (present) => {
      const { lines, details, subjects, view = present } = await answer(present, request);
      return { lines: [...caveatsOf(view), ...lines, ...unreadLines(view, subjects)], details };
    });
  }

  #read<T extends object>(call: CallOptions, answer: (view: View) => Promise<T>): Promise<T> {
    return this.#inScope((live) => live.read(call, answer));
  }

  /** The scope only ever narrows, so that a repository past the limit is not counted again for each answer. */
  async #inScope<T>(work: (live: LiveGraph) => Promise<T>): Promise<T> {
    const live = await this.live();
    try {
      return await work(live);
    } catch (error) {
      if (!(error instanceof ScopeChange)) throw error;
      if (this.#live === live) await this.#enter(error.next);
      return this.#inScope(work);
    }
  }

  async #enter(scope: GraphScope): Promise<LiveGraph> {
    const before = this.#live;
    // State that cannot be saved costs only time.
    await register(this.#session.stateDir, scope.root).catch(() => {});
    if (!this.#live || this.#live === before) this.#live = new LiveGraph(this.#session, scope);
    return this.#live;
  }
}

/** A handler that serves several of the routes is one place. */
function handlersOf(view: View, routes: Route[]): DefinitionLocation[] {
  const unknown = routes.find(({ handler, inline }) => !handler && !inline);
  if (unknown) throw new Error(`the handler of ${unknown.name} is a library's, or could not be worked out`);
  const places = routes
    .map(handlerCode)
    .map(({ path, line, endLine }) => ({ path: join(view.root, path), line, endLine }));
  return [...new Map(places.map((place) => [`${place.path}:${place.line}`, place])).values()];
}
