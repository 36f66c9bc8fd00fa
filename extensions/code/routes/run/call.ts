/** A call in one frame, as rules see it. */
import { nameOf, receiverOf, type SketchedCall } from "../../read/sketch.ts";
import { entriesOf, spread } from "./evaluate.ts";
import type { RuntimeFrame } from "./frame.ts";
import { callValue } from "./invoke.ts";
import { type RuntimeValue, Thunk, UNSEEN_FIELDS } from "./values.ts";

export class RuntimeCall {
  readonly frame: RuntimeFrame;
  readonly row: SketchedCall;
  readonly callee: Thunk;
  readonly result = new Thunk(() => callValue(this.callee.value, this));
  /** The frame in which a function of the workspace ran for it, once it is made. */
  body: RuntimeFrame | undefined;
  #args: Thunk[] | undefined;
  #named: Map<string, Thunk> | undefined;

  private constructor(frame: RuntimeFrame, row: SketchedCall, callee: Thunk) {
    this.frame = frame;
    this.row = row;
    this.callee = callee;
  }

  static of(frame: RuntimeFrame, row: SketchedCall): RuntimeCall {
    return new RuntimeCall(frame, row, frame.thunk(row.callee, row.at));
  }

  get line(): number {
    return this.row.line;
  }

  /** The last name in its callee. */
  get name(): string {
    return nameOf(this.row.callee);
  }

  /** What it is called on, if it is a method. */
  get receiver(): Thunk | undefined {
    const term = receiverOf(this.row.callee);
    return term === undefined ? undefined : this.frame.thunk(term, this.row.at);
  }

  get args(): Thunk[] {
    this.#args ??= spread(this.row.args, this.frame, this.row.at);
    return this.#args;
  }

  get named(): Map<string, Thunk> {
    this.#named ??= entriesOf(this.row.named ?? [], this.frame, this.row.at);
    return this.#named;
  }

  /** It is made once, whether for its effects or for its result. */
  make(): RuntimeValue {
    return this.result.value;
  }

  /** An argument by its position, or else by its name. */
  arg(index: number, name?: string): Thunk | undefined {
    return this.args[index] ?? (name === undefined ? undefined : this.named.get(name));
  }

  /** A named argument. It is unknown, and not absent, if it may be among those that `**options` passes. */
  option(name: string): Thunk | undefined {
    return this.named.get(name) ?? this.named.get(UNSEEN_FIELDS);
  }

  /** Calls a function on behalf of this call, as a library calls a callback. */
  callBack(callback: RuntimeValue, args: Thunk[]): RuntimeValue {
    const call = new RuntimeCall(this.frame, this.row, new Thunk(() => callback));
    call.#args = args;
    call.#named = new Map();
    return call.result.value;
  }
}
