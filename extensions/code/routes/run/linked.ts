/** Between a run and the linker, which knows definitions and types. */
import { frameAt } from "../../link/infer/values.ts";
import { type Definition, enclosesCode } from "../../link/model.ts";
import { reach } from "../../link/targets.ts";
import type { Expression } from "../../read/facts.ts";
import { type Block, isTerm, type Term } from "../../read/sketch.ts";
import { closureIn, framesOf } from "./assume.ts";
import type { RuntimeFrame } from "./frame.ts";
import type { Program, SketchedFile } from "./program.ts";
import type { Closure, Thunk, ValueSource } from "./values.ts";

/** What the linker says that a name or a member refers to. */
export function linkedDefinition({ term, frame, at }: ValueSource): Definition | undefined {
  const reference = expressionOf(term);
  if (reference === null) return undefined;
  const reached = reach(reference, frameAt(frame.program.workspace, frame.unit.file, at));
  return reached.filter((each) => typeof each === "object").find(enclosesCode);
}

function expressionOf(term: Term): Expression {
  if (typeof term === "string") return term;
  if (isTerm(term, "this")) return ["this"];
  if (!isTerm(term, ".")) return null;
  const [, object, name] = term;
  const owner = expressionOf(object);
  return owner === null ? null : [".", owner, name];
}

/** The function that a value is, or else the one that the linker takes it for. */
export function functionIn(thunk: Thunk | undefined): Closure | undefined {
  if (thunk?.value?.kind === "function") return thunk.value;
  const source = thunk?.source;
  const definition = source && linkedDefinition(source);
  const place = definition && blockOfDefinition(source.frame.program, definition);
  return place?.block.kind === "function" ? closureIn(place.parent, place.block) : undefined;
}

/** The block of a definition, and a frame around it. */
export function blockOfDefinition(
  program: Program,
  { path, line, name }: Definition,
): { block: Block; parent: RuntimeFrame } | undefined {
  const module = program.module(path);
  const block = module?.unit.sketch.find(
    (each) => each.line === line && (each.name ?? name) === name && each.parent >= 0,
  );
  const around = block && module?.unit.sketch[block.parent];
  const [parent] = module && around ? framesOf(module, around) : [];
  return block && parent && { block, parent };
}

/** The definition that a function or a class is. One that is written in place as an argument has none. */
export function definitionOf({ file }: SketchedFile, block: Block): Definition | undefined {
  const { name, line, at } = block;
  const named = file.definitions.find((each) => each.name === name && each.line === line);
  // Only a function inside some definition can have the name of a variable, and that spares unpacking most files.
  if (named || !file.definitionAt(line)) return named;
  const scope = file.scopeAt(at);
  return scope.row.from === at ? scope.definition : undefined;
}
