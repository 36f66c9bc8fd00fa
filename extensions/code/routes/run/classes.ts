/** Classes, their instances and their annotations. */
import { type Block, callsInBlock, FIELDS, isTerm } from "../../read/sketch.ts";
import { assumedFrame } from "./assume.ts";
import { RuntimeCall } from "./call.ts";
import { evaluateTerm } from "./evaluate.ts";
import { RuntimeFrame } from "./frame.ts";
import { callValue, enterFunction, runIfServing } from "./invoke.ts";
import { type Class, type Closure, type Instance, type RuntimeValue, Thunk } from "./values.ts";

export function classAt(parent: RuntimeFrame, block: Block): Class {
  return parent.once(block, () => ({
    kind: "class",
    frame: new RuntimeFrame(parent.program, parent.unit, block, { parent }),
  }));
}

/** The classes that are written directly in a frame's block. */
export function classesIn(frame: RuntimeFrame): Class[] {
  return frame.children.filter(({ kind }) => kind === "class").map((block) => classAt(frame, block));
}

/** A class's own methods, without those that it inherits. */
export function ownMethodsOf({ frame }: Class): Closure[] {
  return frame.children.filter(({ kind }) => kind === "function").map((block) => ({ kind: "function", block, frame }));
}

export function runtimeBasesOf({ frame: { block, parent } }: Class): RuntimeValue[] {
  return parent ? (block.bases ?? []).map((base) => evaluateTerm(base, parent, block.at)) : [];
}

/** A class and all that it inherits from in the workspace, the nearest first. */
export function lineageOf(type: Class): Class[] {
  const lineage = new Set([type]);
  for (const each of lineage) for (const base of runtimeBasesOf(each)) if (base?.kind === "class") lineage.add(base);
  return [...lineage];
}

/** The annotations of a class or a function, each as a call. One without brackets has no arguments. */
export function annotationsOf(subject: Class | Closure): RuntimeCall[] {
  const block = subject.kind === "class" ? subject.frame.block : subject.block;
  const frame = subject.kind === "class" ? subject.frame.parent : subject.frame;
  if (!frame) return [];
  return (block.annotations ?? []).map((term) => {
    const row = typeof term === "number" ? frame.block.calls[term] : undefined;
    return row ? frame.call(row) : RuntimeCall.of(frame, { line: block.line, at: block.at, callee: term, args: [] });
  });
}

/** Makes an instance of a class. Without a `call`, the constructor's arguments are assumed. */
export function instantiate(type: Class, call: RuntimeCall | undefined): Instance {
  const instance = instanceOf(type, call);
  if (call) instance.setUp();
  return instance;
}

/** No constructor runs yet, since a base's may use the whole object. `outer` is the instance of a subclass that this is part of. */
function instanceOf(type: Class, call: RuntimeCall | undefined, outer?: RuntimeValue): Instance {
  const frames = new Map<string, RuntimeFrame | undefined>();
  const frameOf = (member: string): RuntimeFrame | undefined => {
    if (frames.has(member)) return frames.get(member);
    const method = type.frame.last(`.${member}`)?.value;
    const bound = method?.kind === "function" ? { ...method, self: outer ?? instance } : undefined;
    const frame = bound && (call ? enterFunction(bound, call, call.frame) : assumedFrame(bound));
    frames.set(member, frame);
    return frame;
  };
  const constructorName = type.frame.unit.file.rules.protocol.construct ?? "";

  const instance: Instance = {
    kind: "instance",
    class: type,
    isAssumed: call === undefined,
    field(name) {
      const own = frameOf(constructorName);
      // A class without a constructor may be a data class, whose arguments are its fields.
      return (own ? own.last(`.${name}`) : call?.named.get(name)) ?? frameOf(FIELDS)?.last(`.${name}`);
    },
    base: new Thunk(() => {
      const own = frameOf(constructorName);
      const row = own && callsInBlock(own.block).find(({ callee }) => isTerm(callee, "super"));
      const passed = own ? row && own.call(row) : call;
      const [base] = runtimeBasesOf(type);
      if (base?.kind === "class") return type.frame.program.step(() => instanceOf(base, passed, outer ?? instance));
      return passed && callValue(base, passed);
    }),
    setUp() {
      const base = runtimeBasesOf(type)[0]?.kind === "class" ? instance.base.value : undefined;
      if (base?.kind === "instance" && !base.isAssumed) type.frame.program.step(() => base.setUp());
      for (const frame of [frameOf(FIELDS), frameOf(constructorName)]) if (frame) runIfServing(frame, call);
    },
  };
  return instance;
}
