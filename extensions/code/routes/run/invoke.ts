/** Calls functions, and runs the blocks that may set up routes. */
import { type Block, callsOf, isTerm } from "../../read/sketch.ts";
import { asRouter } from "../router.ts";
import type { Call } from "./call.ts";
import { classAt, construct } from "./classes.ts";
import { either, evaluate } from "./evaluate.ts";
import { Frame } from "./frame.ts";
import { functionIn } from "./linked.ts";
import { type Closure, type Foreign, known, ruleIn, type Thunk, type Value } from "./values.ts";

export function invoke(callee: Value, call: Call): Value {
  switch (callee?.kind) {
    case "native":
      return callee.run(call);
    case "function":
      return resultOf(callee, call, call.frame);
    case "class":
      return construct(callee, call);
    case "foreign":
      return callLibrary(callee, call);
    default:
      return undefined;
  }
}

function callLibrary({ name, call: maker }: Foreign, call: Call): Value {
  const { frameworks, functions } = call.frame.unit.routing;
  const tables = [functions, ...frameworks.map((framework) => framework.functions)];
  const rule = tables.map((table) => ruleIn(table, name)).find(Boolean);
  return rule ? rule(call) : { kind: "foreign", name: `${name}()`, call: maker ?? call };
}

export function resultOf(closure: Closure, call: Call | undefined, caller: Frame): Value {
  const frame = enter(closure, call, caller);
  if (!frame) return undefined;
  if (call) call.body = frame;
  runIfServing(frame, call);
  const results = frame.block.returns ?? [];
  return either(results.map((term) => evaluate(term, frame, Number.POSITIVE_INFINITY)));
}

/** The frame for one call of a function. A recursive call has none, since no condition would end it. */
export function enter(closure: Closure, call: Call | undefined, caller: Frame): Frame | undefined {
  const { block, frame: parent, self } = closure;
  for (let outer: Frame | undefined = caller; outer; outer = outer.caller) if (outer.block === block) return undefined;
  const parameters = new Map<string, Thunk>();
  const frame = new Frame(parent.program, parent.unit, block, { parent, caller, parameters, self });
  const names = (block.parameters ?? []).map(([name]) => name);
  for (const [index, [name, , fallback = null]] of (block.parameters ?? []).entries()) {
    if (name.startsWith("**")) {
      const others = [...(call?.named ?? [])].filter(([key]) => !names.includes(key));
      parameters.set(name.slice(2), known({ kind: "record", fields: new Map(others) }));
    } else if (name.startsWith("*")) {
      parameters.set(name.slice(1), known({ kind: "list", items: call?.args.slice(index) ?? [] }));
    } else {
      parameters.set(name, call?.arg(index, name) ?? frame.thunk(fallback, block.at));
    }
  }
  return frame;
}

/** Any other function is only looked at for its result. */
export function runIfServing(frame: Frame, call: Call | undefined): void {
  if (!isServing(frame) && !(call && passesRouter(call))) return;
  // What the product's code does for a test is no substitute for what it does in the product.
  if (frame.unit.isTest || !frame.isForTest) frame.program.called.add(frame.block);
  run(frame);
}

/** A constructor often leaves the set-up to its methods. */
function isServing({ block, unit }: Frame): boolean {
  const isConstructor = block.name === unit.file.rules.protocol.construct;
  return isConstructor ? unit.file.facts.sketch?.serves === true : serves(block, unit);
}

/** Also by way of its loops, and of the callbacks that it passes, as to `forEach`. */
function serves(block: Block, unit: Frame["unit"]): boolean {
  if (block.serves) return true;
  const isCallback = (child: Block): boolean =>
    callsOf(block).some(({ args }) => args.some((arg) => isTerm(arg, "block") && unit.sketch[arg[1]] === child));
  const inner = unit.children.get(block) ?? [];
  return inner.some((child) => serves(child, unit) && (child.kind === "loop" || isCallback(child)));
}

function passesRouter({ args, named }: Call): boolean {
  const isRouter = (thunk: Thunk): boolean => asRouter(thunk.value) !== undefined;
  return [...args, ...named.values()].some((arg) => {
    // To look at anything but a name would run more code than it is worth.
    const term = arg.source?.term;
    return (term === undefined || typeof term === "string" || isTerm(term, ".")) && isRouter(arg);
  });
}

/** Makes each call of a block that may matter, with its loops and the bodies of its classes. */
export function run(frame: Frame): void {
  if (frame.hasRun) return;
  frame.hasRun = true;
  for (const row of callsOf(frame.block)) frame.program.step(() => perform(frame.call(row)));
  for (const block of frame.children) {
    if (block.kind === "loop") for (const turn of turnsOf(frame, block)) run(turn);
    else if (block.kind === "class" && block.serves) run(classAt(frame, block).frame);
  }
}

function perform(call: Call): void {
  const callee = call.callee.value;
  if (callee === undefined) {
    // What the run cannot see, the linker may know from types.
    if (call.name && passesRouter(call)) invoke(functionIn(call.callee), call);
    return;
  }
  const home = callee.kind === "function" || callee.kind === "class" ? callee.frame.unit.file : undefined;
  if (!home || home.facts.sketch?.serves || passesRouter(call)) call.make();
}

/** A frame for each item of a loop, or one with an unknown item. */
export function turnsOf(parent: Frame, block: Block): Frame[] {
  return parent.once(block, () => {
    const over = evaluate(block.over ?? null, parent, block.at);
    const name = block.parameters?.[0]?.[0] ?? "";
    const items = over?.kind === "list" && over.items.length > 0 ? over.items : [known(undefined)];
    const { program, unit } = parent;
    return items.map(
      (item) => new Frame(program, unit, block, { parent, caller: parent, parameters: new Map([[name, item]]) }),
    );
  });
}
