/** What an expression may stand for. Nothing is worked out until a call's target depends on it. */

import { hasOperator, operandsIn } from "../../read/expression.ts";
import type { Expression } from "../../read/facts.ts";
import type { Call } from "../code.ts";
import type { Workspace } from "../workspace.ts";
import { expectedArgument, parameterValue } from "./arguments.ts";
import { fromLibraryBase } from "./bases.ts";
import { construct, invoke, resultOf } from "./calls.ts";
import { elementOf, indexed, itemOf, standardMember, unboxed } from "./containers.ts";
import { membersAt } from "./extensions.ts";
import { bounded, remembered } from "./limits.ts";
import { findMember, selfIn } from "./members.ts";
import { meaningsOf, resolveImport } from "./names.ts";
import { guarded, tagged, untagged } from "./narrowing.ts";
import { isLibraryType, typeOf, withTypeArguments } from "./types.ts";
import {
  containerOf,
  type Frame,
  frameAt,
  frameOf,
  isBound,
  isKnown,
  isScoped,
  isUnknownValue,
  lazyValues,
  type Meaning,
  moduleValue,
  OPAQUE,
  UNKNOWN,
  type Use,
  union,
  type Value,
  type Values,
} from "./values.ts";

export function evaluate(expression: Expression, frame: Frame, use: Use = "value"): Values {
  if (expression === null) return UNKNOWN;
  const { workspace } = frame;
  const { file } = frame.scope;
  if (typeof expression === "number") return resultOf(workspace, file.calls[expression] as Call);
  if (typeof expression === "string" || expression[0] === ".") {
    return bounded(UNKNOWN, () => {
      const meanings = refer(expression, frame, use);
      const isUnknown = meanings.length > 0 && meanings.every(isUnknownValue);
      if (!isUnknown || typeof expression === "string")
        return union(meanings, (each) => valuesOf(workspace, each, use));
      const [, owner, name] = expression;
      return fromLibrary(owner, name, frame, use);
    });
  }
  const of = (inner: Expression): Values => evaluate(inner, frame);
  const [operator, operand] = expression;
  switch (operator) {
    case "literal":
      return OPAQUE;
    case "tagged":
    case "untagged": {
      const [, subject, key, ...tags] = expression;
      return (operator === "tagged" ? tagged : untagged)(of(subject), key, tags, frame);
    }
    case "guarded": {
      const [, subject, call] = expression;
      return guarded(of(subject), file.calls[call] as Call, frame);
    }
    case "import": {
      const [, specifier] = expression;
      return moduleValue(resolveImport(workspace, file, specifier), specifier);
    }
    case "scope": {
      const scope = file.scope(operand);
      const kind = SCOPE_VALUES[scope.row.kind];
      return [{ kind, scope, env: frame.env }];
    }
    case "this":
      return frame.env?.self ?? selfIn(workspace, frame.scope);
    case "static":
      return of(["this"]).map((self) => (isScoped(self) ? { ...self, kind: "class" } : self));
    case "super":
      return selfIn(workspace, frame.scope).map((self) => (isScoped(self) ? { kind: "super", of: self } : self));
    case "is":
      return typeOf(operand, frame);
    case "labelled":
    case "typeof":
    case "variable":
      return typeOf(expression, frame);
    case "|":
      return union(operandsIn(expression), (choice) => evaluate(choice, frame, use));
    case "list": {
      const items = operandsIn(expression);
      return containerOf("list", [lazyValues(() => (items.length > 0 ? union(items, of) : UNKNOWN))], frame);
    }
    case "tuple": {
      const items = operandsIn(expression).map((item) => lazyValues(() => of(item)));
      return containerOf("tuple", items, frame);
    }
    case "<>":
      return union(evaluate(operand, frame, use), (value) => {
        if (value.kind === "class") return [withTypeArguments(value, expression.slice(2) as Expression[], frame)];
        return isIndexed(value, frame) ? indexed(workspace, value) : [value];
      });
    case "[]":
      return union(of(operand), (value) => indexed(workspace, value));
    case "item": {
      const [, tuple, index] = expression;
      return union(of(tuple), (value) => itemOf(workspace, value, index));
    }
    case "each":
      return union(of(operand), (value) => elementOf(value, frame));
    case "await":
    case "unwrap":
      return union(of(operand), unboxed);
    case "enter":
      return union(of(operand), (value) => {
        const entered = isScoped(value) ? callMethod(workspace, value, file.rules.protocol.enter) : unboxed(value);
        return isKnown(entered) ? entered : [value];
      });
    case "new":
      return union(of(operand), (value) => construct(workspace, value));
    case "parameter": {
      const [, scope, index] = expression;
      return parameterValue(frameOf(workspace, file.scope(scope), frame.env), index);
    }
    case "argument": {
      const [, call, index, result] = expression;
      return expectedArgument(workspace, file.calls[call] as Call, index, result);
    }
    case "result": {
      const scope = file.scope(operand);
      const { returns, expected = null } = scope.row;
      if (returns !== undefined) return union(typeOf(returns, frameOf(workspace, scope)), unboxed);
      return union(evaluate(expected, { ...frame, scope: scope.parent ?? scope }), (value) => invoke(workspace, value));
    }
  }
}

/** Whether brackets after a value hold a key, in a language whose type arguments look the same. */
function isIndexed(value: Value, frame: Frame): boolean {
  return "items" in value || (value.kind !== "function" && frame.scope.file.rules.typesAreValues === true);
}

/** What the standard library says of a member that the workspace does not define. */
function fromLibrary(owner: Expression, name: string, frame: Frame, use: Use): Values {
  const { inherited, results, methods, callbacks } = frame.scope.file.rules.library;
  if (use === "value" && results) return standardMember(receiversOf(owner, frame), name, frame);
  const mayBeInherited = [inherited, methods, callbacks].some((table) => table?.has(name));
  if (!mayBeInherited) return UNKNOWN;
  return union(receiversOf(owner, frame), (receiver) => fromLibraryBase(frame.workspace, receiver, name, use));
}

const SCOPE_VALUES = {
  function: "function",
  closure: "function",
  class: "class",
  alias: "class",
  object: "instance",
  module: "instance",
  extension: "instance",
} as const;

/** What a name or a member access refers to. Any other expression refers to its values. */
export function refer(expression: Expression, frame: Frame, use: Use): readonly Meaning[] {
  if (typeof expression === "string") return meaningsOf(expression, frame, use);
  if (!hasOperator(expression, ".")) return evaluate(expression, frame, use);
  const [, owner, name] = expression;
  const found = receiversOf(owner, frame).flatMap((value) => membersAt(frame, value, name, use));
  // Most modules have no export that takes their place, and that leaves nothing unknown.
  return found.length > 0 || name === frame.scope.file.rules.protocol.moduleExport ? found : UNKNOWN;
}

/** What stands left of a dot, which may also name a type or a namespace that is no value. */
export function receiversOf(owner: Expression, frame: Frame): Values {
  const values = evaluate(owner, frame);
  if (isKnown(values) || typeof owner !== "string") return values;
  const { unboundReceiver, staticTypes } = frame.scope.file.rules;
  if (!staticTypes) return evaluate(owner, frame, "type");
  const meanings = meaningsOf(owner, frame, "value");
  // A variable of unknown type, such as `map` or `node`, must not be taken for a type of the same name.
  if (meanings.some(isVariable)) return values;
  const isUnbound = unboundReceiver && meanings === UNKNOWN && isLibraryType(owner, frame);
  return isUnbound ? unboundReceiver(owner, frame) : evaluate(owner, frame, "type");
}

function isVariable(meaning: Meaning): boolean {
  return isBound(meaning) && (meaning.binding.kind === "value" || meaning.binding.kind === "declared");
}

export function valuesOf(workspace: Workspace, meaning: Meaning, use: Use): Values {
  if (!isBound(meaning)) return [meaning];
  const { binding, env } = meaning;
  const { kind, value, scope, at } = binding;
  const isScope = hasOperator(value, "scope");
  const isWrittenType = kind === "declared" || kind === "type";
  const compute = (): Values => {
    const frame = frameAt(workspace, scope.file, at, isScope || isWrittenType ? env : undefined);
    // A variable that is used as a type is an alias of one.
    if (use === "type" && kind === "value" && !isScope) return typeOf(value, { ...frame, env });
    return evaluate(value, frame, kind === "alias" ? use : "value");
  };
  // What depends on the type arguments in `env` differs from use to use, so it cannot be remembered.
  const isReadAsType = isWrittenType || (use === "type" && kind !== "alias");
  const dependsOnEnv = isScope || (env !== undefined && isReadAsType);
  const values = dependsOnEnv
    ? bounded(UNKNOWN, compute)
    : remembered(scope.file.inferred, use, binding, UNKNOWN, compute);
  if (!isScope) return values;
  return union(values, (each) =>
    isScoped(each) && each.scope.row.traits?.includes("getter") ? invoke(workspace, each) : [each],
  );
}

/** The result of calling the first of these methods that the receiver has. */
export function callMethod(workspace: Workspace, receiver: Value, names: string[] = []): Values {
  const methods = names.map((name) => findMember(workspace, receiver, name, "call")).find(({ length }) => length > 0);
  const functions = union(methods ?? UNKNOWN, (meaning) => valuesOf(workspace, meaning, "call"));
  return bounded(UNKNOWN, () => union(functions, (method) => invoke(workspace, method)));
}
