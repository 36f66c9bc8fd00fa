/** Whether a value is `const`, which chooses among overloads. Inference forgets it, so it is read from the declarations. */

import { bare, type Call, type Scope } from "../../../link/code.ts";
import { prepare } from "../../../link/infer/calls.ts";
import { evaluate, refer } from "../../../link/infer/evaluate.ts";
import { bounded } from "../../../link/infer/limits.ts";
import { libraryName } from "../../../link/infer/parameters.ts";
import { type Frame, frameAt, frameOf, isBound, type Meaning, type Value } from "../../../link/infer/values.ts";
import { hasOperator, operandOf } from "../../../read/expression.ts";
import type { Expression } from "../../../read/facts.ts";
import { lastName, THIS } from "../../../read/tables.ts";
import { CONST, POINTEE, POINTER, QUALIFIER, REFERENCE, RVALUE_REFERENCE, unwrapped } from "../forms.ts";
import { ITERATOR_TYPES, library, SMART_POINTERS } from "../library.ts";

/** Undefined where it cannot be told. */
type Constness = boolean | undefined;

export function isConstMethod({ names }: Scope): boolean {
  const self = names?.get("this")?.[0]?.value ?? null;
  return unwrapped(unwrapped(self, RVALUE_REFERENCE) ?? self, CONST) !== undefined;
}

/** The object that a call or a member access is made on. */
export function receiverOf(callee: Expression): Expression {
  const reference = bare(callee);
  if (!hasOperator(reference, ".")) return THIS;
  const [, owner] = reference;
  return lastName(owner) === QUALIFIER ? THIS : owner;
}

/**
 * Whether a value is `const`. With a `depth`, this is asked of what lies behind so many pointers or inside so many
 * collections.
 */
export function isConst(value: Expression, frame: Frame, depth = 0): Constness {
  return bounded<Constness>(undefined, () => {
    const { file } = frame.scope;
    if (typeof value === "number") return isConstResult(file.calls[value] as Call, frame, depth);
    if (typeof value === "string") return isConstName(value, frame, depth);
    switch (value?.[0]) {
      case ".": {
        const [, owner, member] = value;
        return member === POINTEE ? isConst(owner, frame, depth + 1) : isConstName(value, frame, depth);
      }
      case "this":
        return isConstThis(frame.scope);
      case "is": {
        const [, type] = value;
        return isConstType(type, frame, depth);
      }
      case "parameter": {
        const [, owner, index] = value;
        const scope = file.scope(owner);
        return isConstType(scope.row.parameters?.[index] ?? null, frameOf(frame.workspace, scope), depth);
      }
      case "[]":
      case "each": {
        const [, collection] = value;
        return isConstElement(collection, frame, depth);
      }
      default:
        return undefined;
    }
  });
}

function isConstThis(start: Scope): Constness {
  let scope: Scope | undefined = start;
  while (scope?.row.kind === "closure") scope = scope.parent;
  return scope?.row.kind === "function" && scope.definition?.kind !== "macro" ? isConstMethod(scope) : undefined;
}

function isConstName(reference: Expression, frame: Frame, depth: number): Constness {
  const ofMeaning = (meaning: Meaning): Constness => {
    // The `first` and `second` of a pair.
    if (!isBound(meaning)) return depth === 0 ? isConst(receiverOf(reference), frame) : undefined;
    const { value, file, at, field } = meaning.binding;
    const own = isConst(value, frameAt(frame.workspace, file, at), depth);
    const followsOwner = depth === 0 && field?.kind === "field" && !/\b(?:mutable|static) /.test(field.signature);
    return followsOwner ? own || isConst(receiverOf(reference), frame) : own;
  };
  return unanimous(refer(reference, frame, "value").map(ofMeaning));
}

/** The elements of a constant collection are constant, but not what a constant pointer points to. */
function isConstElement(collection: Expression, frame: Frame, depth: number): Constness {
  const values = evaluate(collection, frame);
  if (values.some(({ kind }) => kind === "instance")) return depth === 0 ? isConst(collection, frame) : undefined;
  const own = isConst(collection, frame, depth + 1);
  return depth > 0 || values.some(isPointer) ? own : own || isConst(collection, frame);
}

function isPointer(value: Value): boolean {
  return libraryName(value) === POINTER || SMART_POINTERS.has(libraryName(value));
}

function isConstResult(call: Call, frame: Frame, depth: number): Constness {
  const ofCallee = (callee: Value): Constness => {
    if (callee.kind === "class") return depth === 0 ? false : undefined;
    if (callee.kind === "function") return isConstReturnType(callee.scope, frame, depth);
    const receiver = receiverOf(call.callee);
    if (call.name.startsWith("make_")) return false;
    if (callee.kind !== "native") return undefined;
    if (library.methods?.get(call.name) === "element") return isConstElement(receiver, frame, depth);
    if (depth === 0) return false;
    return /^cr?(?:begin|end)$/.test(call.name) || isConstElement(receiver, frame, depth - 1);
  };
  return unanimous(prepare(frame.workspace, call).callees.map(ofCallee));
}

export function isConstType(type: Expression, frame: Frame, depth: number): Constness {
  const referred = unwrapped(type, REFERENCE, RVALUE_REFERENCE);
  const deduced = deducedFrom(referred ?? type);
  // `auto copy = original` drops the `const`, while `auto& alias = original` keeps it.
  if (deduced !== undefined) return referred === undefined && depth === 0 ? false : isConst(deduced, frame, depth);
  if (referred !== undefined) return isConstType(referred, frame, depth);
  const constant = unwrapped(type, CONST);
  if (constant !== undefined) return depth === 0 || isConstType(constant, frame, depth);
  if (type === null) return undefined;

  const [named] = refer(bare(type), frame, "type");
  const alias = named && isBound(named) ? named.binding : undefined;
  if (alias?.kind === "type" && !alias.definition) return undefined;
  const scope = alias?.definition?.kind === "type" ? alias.file.scopeOf(alias.definition) : undefined;
  if (scope) return bounded<Constness>(undefined, () => isConstReturnType(scope, frame, depth));
  if (depth === 0) return false;
  const name = lastName(type);
  if (ITERATOR_TYPES.has(name)) return depth === 1 ? name.startsWith("const") : undefined;
  const content = hasOperator(type, "<>") ? (type.at(-1) as Expression) : null;
  const addressed = unwrapped(type, POINTER) === undefined ? undefined : deducedFrom(content);
  return addressed === undefined ? isConstType(content, frame, depth - 1) : isConst(addressed, frame, depth - 1);
}

/** For a function's result, or the type that an alias stands for. */
function isConstReturnType(scope: Scope, { workspace }: Frame, depth: number): Constness {
  return isConstType(scope.row.returns ?? null, frameOf(workspace, scope), depth);
}

/** The initialiser that `auto` takes its type from, or the operand of `decltype`. */
function deducedFrom(type: Expression): Expression | undefined {
  return operandOf(type, "typeof");
}

function unanimous([first, ...rest]: Constness[]): Constness {
  return rest.every((each) => each === first) ? first : undefined;
}
