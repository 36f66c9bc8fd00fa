/** The sketches of a workspace while they are run. It lasts until the next edit. */
import type { SourceFile } from "../../link/file.ts";
import { resolveImport } from "../../link/infer/names.ts";
import type { Workspace } from "../../link/workspace.ts";
import { unpackSketch } from "../../read/packing.ts";
import type { Block, Sketch } from "../../read/sketch.ts";
import type { Routing } from "../framework.ts";
import type { Router } from "../router.ts";
import { RuntimeFrame } from "./frame.ts";
import type { RuntimeValue } from "./values.ts";

/** Evaluation runs on Pi's own stack. */
const MAX_DEPTH = 250;
/** For one start. The set-up of a thousand routes takes a tenth of this. */
const MAX_STEPS = 500_000;

/** A file with its sketch. */
export interface SketchedFile {
  file: SourceFile;
  sketch: Sketch;
  routing: Routing;
  isTest: boolean;
  /** For each block, those that are written directly in it. */
  children: Map<Block | undefined, Block[]>;
}

/** What the list of languages knows. It is passed in, since the languages' rules are built on this code. */
export interface Conventions {
  routingOf(file: SourceFile): Routing | undefined;
  isTestFile(path: string): boolean;
}

export class Program {
  readonly workspace: Workspace;
  readonly routers: Router[] = [];
  /** The functions that were run because the code calls them. */
  readonly called = new Set<Block>();
  /** The files for which the budget was not enough. */
  readonly unfinished = new Set<string>();
  readonly #conventions: Conventions;
  readonly #modules = new Map<string, RuntimeFrame | undefined>();
  #steps = 0;
  #depth = 0;

  constructor(workspace: Workspace, conventions: Conventions) {
    this.workspace = workspace;
    this.#conventions = conventions;
  }

  /** The top level of a file. Opening it runs nothing. */
  module(path: string): RuntimeFrame | undefined {
    if (!this.#modules.has(path)) this.#modules.set(path, this.#open(path));
    return this.#modules.get(path);
  }

  get opened(): Set<string> {
    return new Set(this.#modules.keys());
  }

  #open(path: string): RuntimeFrame | undefined {
    const file = this.workspace.files.get(path);
    const routing = file && this.#conventions.routingOf(file);
    const sketch = file && unpackSketch(file.facts);
    const [topLevel] = sketch ?? [];
    if (!file || !routing || !sketch || !topLevel) return undefined;
    const children = Map.groupBy(sketch, ({ parent }) => sketch[parent]);
    const isTest = this.#conventions.isTestFile(path);
    return new RuntimeFrame(this, { file, sketch, routing, children, isTest }, topLevel);
  }

  imported({ file, routing }: SketchedFile, specifier: string): RuntimeValue {
    const isFramework = routing.frameworks.some(({ packages }) => packages.test(specifier));
    const module = isFramework ? undefined : resolveImport(this.workspace, file, specifier);
    return typeof module === "object" ? { kind: "module", module } : { kind: "foreign", name: specifier };
  }

  /** Gives the work for one file a budget of its own. */
  within<T>(path: string, work: () => T): T {
    this.#steps = 0;
    const result = work();
    if (this.#steps > MAX_STEPS) this.unfinished.add(path);
    return result;
  }

  /** One step of evaluation, which past a limit is unknown. */
  step<T>(work: () => T): T | undefined {
    if (++this.#steps > MAX_STEPS || this.#depth >= MAX_DEPTH) return undefined;
    this.#depth++;
    try {
      return work();
    } finally {
      this.#depth--;
    }
  }
}
