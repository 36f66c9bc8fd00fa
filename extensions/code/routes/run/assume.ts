/** Frames for code that nothing is seen to call. What its parameters hold is told by their types, defaults and names. */
import type { Block, Parameter } from "../../read/sketch.ts";
import { asRouter, Router } from "../router.ts";
import { isUsed } from "../usage.ts";
import { classAt, instantiate } from "./classes.ts";
import { evaluateTerm } from "./evaluate.ts";
import { RuntimeFrame } from "./frame.ts";
import { iterationsOf } from "./invoke.ts";
import { type Class, type Closure, type Instance, type RuntimeValue, ruleIn, Thunk } from "./values.ts";

/** Each nested loop multiplies the number of frames. */
const MAX_FRAMES = 64;

const assumedInstances = new WeakMap<Class, Instance>();

/** The frames in which a block of this file may run. There are several inside a loop. */
export function framesOf(module: RuntimeFrame, block: Block): RuntimeFrame[] {
  const around = module.unit.sketch[block.parent];
  if (!around) return [module];
  const frames = framesOf(module, around).flatMap((parent) => {
    if (block.kind === "loop") return iterationsOf(parent, block);
    if (block.kind === "class") return classAt(parent, block).frame;
    return parent.once(block, () => assumedFrame(closureIn(parent, block)));
  });
  return frames.slice(0, MAX_FRAMES);
}

/** A method is taken to be called on some instance of its class. */
export function closureIn(frame: RuntimeFrame, block: Block): Closure {
  const type = frame.block.kind === "class" && frame.parent ? classAt(frame.parent, frame.block) : undefined;
  return { kind: "function", block, frame, self: type && someInstanceOf(type) };
}

export function assumedFrame({ block, frame: parent, self }: Closure): RuntimeFrame {
  const parameters = new Map<string, Thunk>();
  const frame = new RuntimeFrame(parent.program, parent.unit, block, { parent, parameters, self, isAssumed: true });
  for (const parameter of block.parameters ?? []) {
    const [name] = parameter;
    parameters.set(name.replace(/^\*+/, ""), new Thunk(() => assumedValue(parameter, frame)));
  }
  return frame;
}

function assumedValue([name, type = null, fallback = null]: Parameter, frame: RuntimeFrame): RuntimeValue {
  const usual = evaluateTerm(fallback, frame, frame.block.at);
  // A default such as `id = ""` says nothing of what callers pass, but one such as `prefix = "/api"` does.
  const isPath = usual?.kind === "text" && usual.options.every((option) => /^(\/|https?:)/.test(option));
  if (isPath || asRouter(usual)) return usual;
  return type === null ? routerNamed(name, frame) : someValueOf(evaluateTerm(type, frame, frame.block.at), frame);
}

function routerNamed(name: string, frame: RuntimeFrame): Router | undefined {
  const { program, unit, block } = frame;
  const framework = unit.routing.frameworks.find(
    (each) => each.parameterNames?.test(name) && isUsed(program.workspace, each),
  );
  const router = framework && new Router(framework, "part", { frame, line: block.line });
  if (router) router.isGuessed = true;
  return router;
}

export function someValueOf(type: RuntimeValue, frame: RuntimeFrame): RuntimeValue {
  if (type?.kind === "class") return someInstanceOf(type);
  if (type?.kind !== "foreign") return undefined;
  for (const framework of frame.unit.routing.frameworks) {
    const role = ruleIn(framework.types, type.name);
    if (role) return new Router(framework, role, { frame, line: frame.block.line });
  }
  return { kind: "foreign", name: `${type.name}()` };
}

export function someInstanceOf(type: Class): Instance {
  const instance = assumedInstances.get(type) ?? instantiate(type, undefined);
  assumedInstances.set(type, instance);
  return instance;
}
