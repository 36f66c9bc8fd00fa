/** The graph as one session has it. Each tool's own code loads when it is first used. */
import { join } from "node:path";
import type { IndexAccess } from "../feature.ts";
import { lazy } from "../lazy.ts";
import { Project } from "../parse/project.ts";
import type { Session } from "../session.ts";
import type { Requests, Tool } from "./declarations.ts";
import { type Answer, textOf } from "./layout.ts";
import { progressOf } from "./live/gaps.ts";
import { type Call, LiveGraph } from "./live/live.ts";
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
    return (await this.#live()).read(call, async (view) => {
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
    return (await this.#live()).read(call, async (view) => {
      const { lines, details } = await answer(view, request);
      const caveat = view.pending.size > 0 ? [`Incomplete: ${progressOf(view)}. Ask again for the rest.`] : [];
      return { lines: [...caveat, ...lines], details };
    });
  }

  /** The root moves up once the gate finds the index of an enclosing folder. */
  async #live(): Promise<LiveGraph> {
    const project = await Project.open(this.#session, await this.#index.root(this.#session));
    if (this.#open?.live.project !== project) {
      const live = new LiveGraph(this.#session, project);
      this.#open = { live, notes: new Notes(live) };
    }
    return this.#open.live;
  }
}
