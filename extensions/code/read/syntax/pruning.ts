/** Takes out of a sketch the code that no route and no URL can depend on, which is most of it. */
import {
  type Block,
  isTerm,
  type RecordEntry,
  receiverOf,
  type Sketch,
  type SketchedCall,
  type Term,
} from "../sketch.ts";

/** A function with no more calls than this may be a wrapper, which only passes on a router or a URL. */
const MAX_WRAPPER_CALLS = 3;

/** Inner blocks come first, so that each block knows what those inside it need. */
export function pruneSketch(sketch: Sketch): Sketch {
  const needs = sketch.map((): Needs => ({ names: new Set(), terms: [], serves: false }));
  for (const [index, block] of [...sketch.entries()].toReversed()) {
    const own = needs[index];
    const outer = needs[block.parent];
    if (!own) continue;
    pruneBlock(block, own);
    if (!outer) continue;
    for (const name of own.names) outer.names.add(name);
    outer.terms.push(block.over ?? null, ...(block.bases ?? []), ...(block.annotations ?? []));
    outer.serves ||= own.serves || block.serves === true;
  }
  return sketch;
}

/** What the blocks inside a block need of it. */
interface Needs {
  names: Set<string>;
  /** Those of their heads, which are evaluated in it. */
  terms: Term[];
  /** Whether one of them may declare a route, and so may be called from it. */
  serves: boolean;
}

function pruneBlock(block: Block, { names, terms, serves }: Needs): void {
  const isShort = block.calls.length <= MAX_WRAPPER_CALLS && block.parameters !== undefined;
  const keepsCalls = serves || block.serves === true || isShort;
  const bindings = Map.groupBy(block.bindings, ([name]) => name);
  const isKept = (name: string): boolean => block.kind === "module" || /^[.*]/.test(name) || names.has(name);

  const calls = new Set<number>();
  const waiting: Term[] = [
    ...terms,
    ...(block.returns ?? []),
    ...(block.parameters ?? []).flatMap(([, ...typeAndDefault]) => typeAndDefault.map((term) => term ?? null)),
    ...block.bindings.filter(([name]) => isKept(name)).map(([, value]) => value),
    ...block.calls.flatMap((call, index) =>
      call && (keepsCalls || call.requests || isSetUp(call, block)) ? index : [],
    ),
  ];
  for (let term = waiting.pop(); term !== undefined; term = waiting.pop()) {
    if (typeof term === "string" && !names.has(term)) {
      names.add(term);
      for (const [, value] of bindings.get(term) ?? []) waiting.push(value);
    } else if (typeof term === "number" && !calls.has(term)) {
      calls.add(term);
      const { callee = null, args = [], named = [] } = block.calls[term] ?? {};
      waiting.push(callee, ["list", ...args], ["record", ...named]);
    } else if (Array.isArray(term)) {
      for (const operand of operandsOf(term)) waiting.push(operand);
    }
  }
  block.bindings = block.bindings.filter(([name]) => isKept(name));
  block.calls = block.calls.map((call, index) => (calls.has(index) ? call : null));
  while (block.calls.at(-1) === null) block.calls.pop();
}

/** Whether a constructor may be delegating its set-up by this call: to its base, or to one of its own methods. */
function isSetUp({ callee, args }: SketchedCall, { bindings }: Block): boolean {
  const receiver = receiverOf(callee);
  const [name, value] = bindings[0] ?? [];
  const isOwn = isTerm(receiver, "this") || (receiver === name && isTerm(value, "this"));
  return isTerm(callee, "super") || (args.length === 0 && isOwn);
}

function operandsOf(term: Extract<Term, unknown[]>): Term[] {
  if (isTerm(term, "text", "import", "block")) return [];
  const [operator, ...operands] = term;
  if (operator === ".") return [receiverOf(term) ?? null];
  if (operator === "record") return (operands as RecordEntry[]).map(([, value]) => value);
  return operands as Term[];
}
