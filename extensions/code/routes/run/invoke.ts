/** Calls functions, and runs the blocks that may set up routes. */
import { type Block, blockOf, callsInBlock, isTerm } from "../../read/sketch.ts";
import { asRouter } from "../router.ts";
import type { RuntimeCall } from "./call.ts";
import { classAt, instantiate } from "./classes.ts";
import { anyValueOf, evaluateTerm } from "./evaluate.ts";
import { RuntimeFrame } from "./frame.ts";
import { functionIn } from "./linked.ts";
import { type Closure, type Foreign, known, type RuntimeValue, ruleIn, type Thunk } from "./values.ts";

export function callValue(callee: RuntimeValue, call: RuntimeCall): RuntimeValue {
  switch (callee?.kind) {
    case "native":
      return callee.run(call);
    case "function":
      return callClosure(callee, call, call.frame);
    case "class":
      return instantiate(callee, call);
    case "foreign":
      return callLibrary(callee, call);
    default:
      return undefined;
  }
}

function callLibrary({ name, call: maker }: Foreign, call: RuntimeCall): RuntimeValue {
  const { frameworks, functions } = call.frame.unit.routing;
  const tables = [functions, ...frameworks.map((framework) => framework.functions)];
  const rule = tables.map((table) => ruleIn(table, name)).find(Boolean);
  return rule ? rule(call) : { kind: "foreign", name: `${name}()`, call: maker ?? call };
}

export function callClosure(closure: Closure, call: RuntimeCall | undefined, caller: RuntimeFrame): RuntimeValue {
  const frame = enterFunction(closure, call, caller);
  if (!frame) return undefined;
  if (call) call.body = frame;
  runIfServing(frame, call);
  const results = frame.block.returns ?? [];
  return anyValueOf(results.map((term) => evaluateTerm(term, frame, Number.POSITIVE_INFINITY)));
}

/** The frame for one call of a function. A recursive call has none, since no condition would end it. */
export function enterFunction(
  closure: Closure,
  call: RuntimeCall | undefined,
  caller: RuntimeFrame,
): RuntimeFrame | undefined {
  const { block, frame: parent, self } = closure;
  for (let outer: RuntimeFrame | undefined = caller; outer; outer = outer.caller)
    if (outer.block === block) return undefined;
  const parameters = new Map<string, Thunk>();
  const frame = new RuntimeFrame(parent.program, parent.unit, block, { parent, caller, parameters, self });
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

/** Runs a function's calls if it may set up routes or is given a router. Any other is only evaluated for its result. */
export function runIfServing(frame: RuntimeFrame, call: RuntimeCall | undefined): void {
  if (!isServing(frame) && !(call && passesRouter(call))) return;
  // What the product's code does for a test is no substitute for what it does in the product.
  if (frame.unit.isTest || !frame.isForTest) frame.program.called.add(frame.block);
  run(frame);
}

/** A constructor often leaves the set-up to its methods. */
function isServing({ block, unit }: RuntimeFrame): boolean {
  const isConstructor = block.name === unit.file.rules.protocol.construct;
  return isConstructor ? unit.file.facts.sketch?.serves === true : serves(block, unit);
}

/**
 * Whether a block may set up routes, also by way of its loops, and of the callbacks that it passes, as to `forEach`.
 */
function serves(block: Block, unit: RuntimeFrame["unit"]): boolean {
  if (block.serves) return true;
  const isCallback = (child: Block): boolean =>
    callsInBlock(block).some(({ args }) => args.some((arg) => blockOf(arg, unit.sketch) === child));
  const inner = unit.children.get(block) ?? [];
  return inner.some((child) => serves(child, unit) && (child.kind === "loop" || isCallback(child)));
}

function passesRouter({ args, named }: RuntimeCall): boolean {
  const isRouter = (thunk: Thunk): boolean => asRouter(thunk.value) !== undefined;
  return [...args, ...named.values()].some((arg) => {
    // To look at anything but a name would run more code than it is worth.
    const term = arg.source?.term;
    return (term === undefined || typeof term === "string" || isTerm(term, ".")) && isRouter(arg);
  });
}

/** Makes each call of a block that may matter, with its loops and the bodies of its classes. */
export function run(frame: RuntimeFrame): void {
  if (frame.hasRun) return;
  frame.hasRun = true;
  for (const row of callsInBlock(frame.block)) frame.program.step(() => makeIfRelevant(frame.call(row)));
  for (const block of frame.children) {
    if (block.kind === "loop") for (const iteration of iterationsOf(frame, block)) run(iteration);
    else if (block.kind === "class" && block.serves) run(classAt(frame, block).frame);
  }
}

function makeIfRelevant(call: RuntimeCall): void {
  const callee = call.callee.value;
  if (callee === undefined) {
    // What the run cannot see, the linker may know from types.
    if (call.name && passesRouter(call)) callValue(functionIn(call.callee), call);
    return;
  }
  const home = callee.kind === "function" || callee.kind === "class" ? callee.frame.unit.file : undefined;
  if (!home || home.facts.sketch?.serves || passesRouter(call)) call.make();
}

/** A frame for each item of a loop, or one with an unknown item. */
export function iterationsOf(parent: RuntimeFrame, block: Block): RuntimeFrame[] {
  return parent.once(block, () => {
    const over = evaluateTerm(block.over ?? null, parent, block.at);
    const [variable] = block.parameters ?? [];
    const [name = ""] = variable ?? [];
    const items = over?.kind === "list" && over.items.length > 0 ? over.items : [known(undefined)];
    const { program, unit } = parent;
    return items.map(
      (item) => new RuntimeFrame(program, unit, block, { parent, caller: parent, parameters: new Map([[name, item]]) }),
    );
  });
}
