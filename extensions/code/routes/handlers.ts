/** Which code a route's handler is. */
import { isTerm, nameOf, receiverOf, type Term } from "../read/sketch.ts";
import type { Route } from "./model.ts";
import type { RuntimeCall } from "./run/call.ts";
import { thunkOfTerm } from "./run/evaluate.ts";
import type { RuntimeFrame } from "./run/frame.ts";
import { definitionOf, linkedDefinition } from "./run/linked.ts";
import { itemsOf, type RuntimeValue, type Thunk, type ValueSource } from "./run/values.ts";

/** How many variables and wrappers are looked through. */
const MAX_HOPS = 12;

type Handler = Partial<Pick<Route, "handler" | "inline">>;

export function handlerOf(thunk: Thunk | undefined, hops = 0): Handler | undefined {
  if (!thunk || hops > MAX_HOPS) return undefined;
  const { source } = thunk;
  if (!source || isTerm(source.term, "block")) return written(thunk.value);
  const { term, frame, at } = source;
  const row = typeof term === "number" ? frame.block.calls[term] : undefined;
  if (row) return wrappedBy(frame.call(row), hops);
  if (isTerm(term, "or", "either")) {
    const [, first = null] = term;
    return handlerOf(frame.thunk(first, at), hops + 1);
  }
  return namedHandler(source, hops) ?? written(thunk.value);
}

/** A variable such as `const list = guarded(async () => {})` is the handler's name. One that only refers to it is not. */
function namedHandler(source: ValueSource, hops: number): Handler | undefined {
  const held = handlerOf(thunkOfTerm(source.term, source.frame, source.at), hops + 1);
  if (held?.handler) return held;
  const inline = held?.inline;
  const around = inline && source.frame.program.workspace.files.get(inline.path)?.definitionAt(inline.line);
  if (around?.kind === "variable") return { handler: around };
  const handler = linkedDefinition(source);
  return handler ? { handler } : held;
}

function written(value: RuntimeValue): Handler | undefined {
  if (value?.kind === "instance") return written(value.class);
  if (value?.kind !== "function" && value?.kind !== "class") return undefined;
  const { unit, path } = value.frame;
  const block = value.kind === "class" ? value.frame.block : value.block;
  const handler = definitionOf(unit, block);
  return handler ? { handler } : { inline: { path, line: block.line, endLine: block.endLine, at: block.at } };
}

/** `guarded(list)`, `list.bind(this)` and `List.as_view()` stand for what they wrap, and `makeHandler(db)` for the maker. */
function wrappedBy(call: RuntimeCall, hops: number): Handler | undefined {
  const isCode = ({ value }: Thunk): boolean => value?.kind === "function" || value?.kind === "class";
  const { receiver } = call;
  const isAdapted = receiver !== undefined && isCode(receiver) && call.callee.value?.kind !== "function";
  if (isAdapted) return handlerOf(receiver, hops + 1);
  for (const arg of call.args.toReversed()) {
    const found = isCode(arg) || arg.value === undefined ? handlerOf(arg, hops + 1) : undefined;
    const isVariable = found?.handler?.kind === "variable" && !isCode(arg);
    if (found && !isVariable) return found;
  }
  return handlerOf(call.callee, hops + 1) ?? (call.name === "bind" ? handlerOf(receiver, hops + 1) : undefined);
}

/** The names of some middleware, as the code spells them. */
export function namesOf(thunks: (Thunk | undefined)[]): string[] {
  const written = thunks.flatMap((thunk) => (isTerm(thunk?.source?.term, "list") ? itemsOf(thunk) : (thunk ?? [])));
  return written.map(({ source }) => (source && spelling(source.term, source.frame)) || "(unnamed)");
}

function spelling(term: Term, frame: RuntimeFrame): string {
  if (typeof term === "number") return spelling(frame.block.calls[term]?.callee ?? null, frame);
  const receiver = receiverOf(term);
  const owner = receiver === undefined ? "" : spelling(receiver, frame);
  if (nameOf(term) === "bind") return owner;
  return owner ? `${owner}.${nameOf(term)}` : nameOf(term);
}
