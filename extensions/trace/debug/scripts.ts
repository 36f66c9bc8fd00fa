/** The scripts that a process of the server has loaded. */
import { EventEmitter } from "node:events";
import type { TracePlan } from "../plan.ts";
import type { Inspector } from "./inspector.ts";
import { ownScriptsAndModules } from "./patterns.ts";
import { isFrameworkOutput, Script } from "./script.ts";
import { type Position, pathOf, type SourceLine } from "./source-map.ts";

export type { SourceLine };

export class Scripts extends EventEmitter<{ loaded: [Script] }> {
  /** Those that may hold the repository's code, in the order of their loading. */
  readonly own: Script[] = [];
  readonly #byId = new Map<string, Script>();
  readonly #plan: TracePlan;

  constructor(inspector: Inspector, plan: TracePlan) {
    super();
    this.#plan = plan;
    const ownUrl = new RegExp(ownScriptsAndModules(plan));
    inspector.on("Debugger.scriptParsed", (event) => {
      const script = new Script(event, ownUrl.test(event.url), inspector, plan);
      this.#byId.set(script.id, script);
      if (script.mayBeOwn) this.own.push(script);
      this.emit("loaded", script);
    });
  }

  get(id: string): Script | undefined {
    return this.#byId.get(id);
  }

  /**
   * Maps a place in an error's `stack`. If the server applies source maps itself, it is already a place in the source.
   */
  printedPlace(url: string, position: Position): SourceLine | undefined {
    const file = pathOf(url);
    const script = this.own.findLast((each) => each.url === url || (file && each.path === file));
    const isAlreadyMapped = file !== undefined && script?.isBuiltFrom(file);
    if (script && !isAlreadyMapped) return script.ownPlace(position);
    const { repository } = this.#plan;
    const isSource = file && repository.owns(file) && !isFrameworkOutput(file, repository);
    return isSource ? { file, line: position.lineNumber + 1 } : undefined;
  }
}
