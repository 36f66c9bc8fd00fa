/** One run of a block: what its names hold, and what its calls gave. */
import { type Assignment, type Block, isTerm, type SketchedCall, type Term } from "../../read/sketch.ts";
import { RuntimeCall } from "./call.ts";
import { anyValueOf, evaluateTerm } from "./evaluate.ts";
import type { Program, SketchedFile } from "./program.ts";
import { forceAll, type RuntimeValue, Thunk } from "./values.ts";

export interface FrameOptions {
  /** The frame of the block around it. */
  parent?: RuntimeFrame;
  /** The frame that called it. */
  caller?: RuntimeFrame | undefined;
  parameters?: Map<string, Thunk>;
  self?: RuntimeValue;
  /** Set if nothing was seen to call it, so that its arguments are only assumed. */
  isAssumed?: boolean;
}

export class RuntimeFrame {
  readonly program: Program;
  readonly unit: SketchedFile;
  readonly block: Block;
  readonly parent: RuntimeFrame | undefined;
  readonly caller: RuntimeFrame | undefined;
  readonly self: RuntimeValue;
  /** The functions that were assumed to be called for this frame to come about. */
  readonly assumptions: readonly Block[];
  /** Whether it is a test's, or comes of a call in a test. */
  readonly isForTest: boolean;
  hasRun = false;
  readonly #parameters: Map<string, Thunk> | undefined;
  readonly #made = new Map<Assignment | SketchedCall | Block, unknown>();
  #bindings: Map<string, Assignment[]> | undefined;

  constructor(program: Program, unit: SketchedFile, block: Block, options: FrameOptions = {}) {
    const { parent, caller, parameters, self, isAssumed } = options;
    this.program = program;
    this.unit = unit;
    this.block = block;
    this.parent = parent;
    this.caller = caller;
    this.self = self ?? parent?.self;
    this.#parameters = parameters;
    this.isForTest = unit.isTest || ((caller ?? parent)?.isForTest ?? false);
    const inherited = (caller ?? parent)?.assumptions ?? [];
    this.assumptions = isAssumed ? [...inherited, block] : inherited;
  }

  get path(): string {
    return this.unit.file.path;
  }

  /** The blocks that are written directly in this one. */
  get children(): Block[] {
    return this.unit.children.get(this.block) ?? [];
  }

  thunk(term: Term, at: number): Thunk {
    return new Thunk(() => evaluateTerm(term, this, at), { term, frame: this, at });
  }

  call(row: SketchedCall): RuntimeCall {
    return this.once(row, () => RuntimeCall.of(this, row));
  }

  /** What this frame makes of one part of its block, which is the same each time. */
  once<T>(part: Assignment | SketchedCall | Block, make: () => T): T {
    if (!this.#made.has(part)) this.#made.set(part, make());
    return this.#made.get(part) as T;
  }

  /** Every value that this block gives the name, in order. */
  all(name: string): Thunk[] {
    return this.#assignments(name).map((assignment) => this.#assigned(assignment));
  }

  /** What the name holds when the block has ended. */
  last(name: string): Thunk | undefined {
    return this.#reaching(this.#assignments(name), Number.POSITIVE_INFINITY);
  }

  /** What a name holds at a position. */
  lookUp(name: string, at: number, isDeferred = false): Thunk | undefined {
    const isMemberInSight = this.block.kind === "class" && !isDeferred;
    const assignments = this.#assignments(isMemberInSight ? `.${name}` : name);
    const before = this.#reaching(assignments, at);
    if (before) return before;
    const parameter = this.#parameters?.get(name);
    if (parameter) return parameter;
    // A function is hoisted, and a function's body runs later than it is written.
    const later = assignments.find(([, value]) => isDeferred || isTerm(value, "block"));
    if (later) return this.#assigned(later);
    return this.parent?.lookUp(name, at, isDeferred || this.block.kind === "function");
  }

  /** The last before a position. Conditions are not known, so a value from a branch is one option beside the earlier ones. */
  #reaching(assignments: Assignment[], at: number): Thunk | undefined {
    const before = assignments.filter(([, , end]) => end <= at);
    const sure = before.findLastIndex(([, , , branchEnd = at]) => at <= branchEnd);
    const choices = before.slice(Math.max(sure, 0)).map((assignment) => this.#assigned(assignment));
    const last = choices.at(-1);
    if (!last || choices.length === 1) return last;
    return new Thunk(() => mergeBranches(choices), last.source);
  }

  #assignments(name: string): Assignment[] {
    this.#bindings ??= Map.groupBy(this.block.bindings, ([bound]) => bound);
    return this.#bindings.get(name) ?? [];
  }

  #assigned(assignment: Assignment): Thunk {
    const [, value, end] = assignment;
    return this.once(assignment, () => this.thunk(value, end - 1));
  }
}

/** All the texts or all the items. Of anything else the last, unless that would put a router out of sight. */
function mergeBranches(choices: Thunk[]): RuntimeValue {
  const last = choices.at(-1)?.value;
  if (last?.kind === "text") return anyValueOf(forceAll(choices));
  if (last?.kind !== "list") return choices.findLast(({ value }) => value?.kind === "router")?.value ?? last;
  const items = choices.flatMap(({ value }) => (value?.kind === "list" ? value.items : []));
  return { kind: "list", items: [...new Set(items)] };
}
