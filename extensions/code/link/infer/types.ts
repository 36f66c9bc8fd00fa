/** The values that a written type describes, and the type arguments that a call implies. */

import { operandsIn } from "../../read/expression.ts";
import type { Expression } from "../../read/facts.ts";
import { referencedName } from "../code.ts";
import type { GenericShape } from "../library.ts";
import { lineage } from "./bases.ts";
import { type CallArguments, construct, invoke } from "./calls.ts";
import { elementOf } from "./containers.ts";
import { evaluate, refer } from "./evaluate.ts";
import { bounded } from "./limits.ts";
import { instanceOf } from "./members.ts";
import {
  containerOf,
  type Env,
  type Frame,
  foreignInstance,
  frameOf,
  isBound,
  isKnown,
  isScoped,
  type Lazy,
  lazyValues,
  type Meaning,
  type Scoped,
  UNKNOWN,
  union,
  type Value,
  type Values,
} from "./values.ts";

export function typeOf(type: Expression, frame: Frame): Values {
  if (!Array.isArray(type)) return valuesOfNamedType(type, [], frame);
  const operands = operandsIn(type);
  const [operator, operand] = type;
  switch (operator) {
    case "|":
      return union(operands, (choice) => typeOf(choice, frame));
    case "<>":
      return valuesOfNamedType(operand, operands.slice(1), frame);
    case "tuple": {
      const items = operands.map((item) => lazyValues(() => typeOf(item, frame)));
      return containerOf("tuple", items, frame);
    }
    case "labelled":
      return typeOf(operand, frame).map((tuple) => ({ ...tuple, labels: operands.slice(1) as string[] }));
    case "typeof":
      return evaluate(operand, frame);
    case "variable": {
      const [, name, bound] = type;
      const given = frame.env?.type?.(name);
      return given && isKnown(given) ? given : bounded(UNKNOWN, () => typeOf(bound, frame));
    }
    default:
      return valuesOfNamedType(type, [], frame);
  }
}

function valuesOfNamedType(reference: Expression, args: Expression[], frame: Frame): Values {
  const { workspace } = frame;
  const named = evaluate(reference, frame, "type");
  // The standard library's types keep their meaning however they were imported.
  const name = referencedName(reference);
  const shape = named.some(isScoped) ? undefined : frame.scope.file.rules.library.shapes.get(name);
  if (shape) {
    const items = args.map((arg) => lazyValues(() => typeOf(arg, frame)));
    return valuesOfShape(shape, items, frame, name);
  }
  if (!isKnown(named) && isLibraryType(reference, frame)) return foreignInstance(name, args.length > 0);
  return union(named, (value): Values => {
    if (value.kind === "foreign") {
      // A generic type from elsewhere may well compute a type of ours from its arguments.
      const isComputed = args.length > 0 && value.what !== "instance" && frame.scope.file.rules.computedTypes;
      return isComputed ? UNKNOWN : foreignInstance(value.name, value.isGeneric || args.length > 0);
    }
    if (value.kind !== "class") return [value];
    const { scope, env } = withTypeArguments(value, args, frame);
    if (scope.row.kind !== "alias") return [env?.type ? { kind: "instance", scope, env } : instanceOf(scope)];
    return bounded(UNKNOWN, () => typeOf(scope.row.returns ?? null, frameOf(workspace, scope, env)));
  });
}

/** Whether a written type that leads nowhere must be a library's, since nothing of ours has its name. */
export function isLibraryType(reference: Expression, frame: Frame): boolean {
  const { file } = frame.scope;
  const name = referencedName(reference);
  if (!file.rules.staticTypes || !name || name === file.rules.protocol.nothing) return false;
  const isDefined = frame.workspace.named(name, file).some(({ kind }) => kind !== "method" && kind !== "function");
  // A type parameter has no definition.
  const isParameter = (meaning: Meaning): boolean => isBound(meaning) && meaning.binding.kind === "type";
  return !isDefined && !refer(reference, frame, "type").some(isParameter);
}

export function valuesOfShape(shape: GenericShape, args: Lazy[], frame: Frame, name = ""): Values {
  const [first = () => UNKNOWN, second = () => UNKNOWN] = args;
  switch (shape) {
    case "same":
      return first();
    case "union":
      return union(args, (arg) => arg());
    case "class":
      return first().map((value) => (value.kind === "instance" ? { ...value, kind: "class" } : value));
    case "callable":
      return [{ kind: "native", result: second }];
    case "consumer":
      return [{ kind: "native", parameter: (index) => (index === 0 ? first() : UNKNOWN), result: () => UNKNOWN }];
    case "function":
    case "procedure": {
      const parameters = shape === "function" ? args.slice(0, -1) : args;
      const parameter = (index: number): Values => parameters[index]?.() ?? UNKNOWN;
      const result = args[parameters.length] ?? (() => UNKNOWN);
      return [{ kind: "native", parameter, result, name, arity: parameters.length }];
    }
    case "result":
      return union(first(), (value) => resultOfCalling(value, frame));
    case "self":
      return evaluate(["this"], frame);
    case "any":
      return UNKNOWN;
    default:
      return [{ kind: shape, items: args, library: frame.scope.file.rules.library, name }];
  }
}

function resultOfCalling(value: Value, { workspace }: Frame): Values {
  return value.kind === "class" ? construct(workspace, value) : invoke(workspace, value);
}

/** A generic type with its arguments. */
export function withTypeArguments(generic: Scoped, args: Expression[], frame: Frame): Scoped {
  const names = generic.scope.row.typeParameters;
  if (!names || args.length === 0) return generic;
  const given = args.map((arg) => lazyValues(() => typeOf(arg, frame)));
  return { ...generic, env: { type: (name) => given[names.indexOf(name)]?.() ?? generic.env?.type?.(name) } };
}

/** Extends `outer` with what the arguments of a call imply for the type parameters in the signature of `callee`. */
export function inferTypeArguments(callee: Frame, given: CallArguments, own: string[] | undefined): Env {
  const { args, types: explicit, result } = given;
  const { scope, env: outer } = callee;
  const found = new Map<string, Lazy>();
  const infer = (name: string): Values => {
    const sources = (scope.row.parameters ?? []).flatMap((type, index) => {
      const arg = args[index];
      return arg ? occurrences(name, type, arg, callee) : [];
    });
    if (result) sources.push(...occurrences(name, scope.row.returns ?? null, result, callee));
    for (const source of sources) if (isKnown(source())) return source();
    return UNKNOWN;
  };
  const type = (name: string): Values | undefined => {
    const index = own?.indexOf(name) ?? -1;
    const inherited = index < 0 ? outer?.type?.(name) : undefined;
    // A type variable that is a value is declared nowhere near the function that uses them.
    if (inherited || (index < 0 && !scope.file.rules.typesAreValues)) return inherited;
    if (!found.has(name)) found.set(name, explicit[index] ?? lazyValues(() => infer(name)));
    return found.get(name)?.();
  };
  return { self: outer?.self, type };
}

/** What the type parameters in a written type stand for, if it describes this value. */
export function matchTypeParameters(type: Expression, value: Value, frame: Frame): NonNullable<Env["type"]> {
  return (name) => {
    const sources = occurrences(name, type, () => [value], frame);
    return sources.map((source) => source()).find(isKnown);
  };
}

/** For each place where `name` occurs in `type`, the part of `actual` that stands there. */
function occurrences(name: string, type: Expression, actual: Lazy, frame: Frame): Lazy[] {
  if (!Array.isArray(type)) return type === name ? [actual] : [];
  const part = (pick: (value: Value) => Values): Lazy => lazyValues(() => union(actual(), pick));
  const operands = operandsIn(type);
  const [operator, operand] = type;
  if (operator === "|") return operands.flatMap((choice) => occurrences(name, choice, actual, frame));
  if (operator === "<>") {
    const shape = frame.scope.file.rules.library.shapes.get(referencedName(operand));
    if (shape === "function") {
      // Only a function's result tells something: its parameters take their types from the call.
      const result = part((value) => invoke(frame.workspace, value));
      return occurrences(name, operands.at(-1) ?? null, result, frame);
    }
    return operands.slice(1).flatMap((arg, index) => {
      const actualArgument = part((value) => typeArgument(value, operand, index, frame));
      return occurrences(name, arg, actualArgument, frame);
    });
  }
  if (operator !== "scope") return [];
  const scope = frame.scope.file.scope(operand);
  const result = part((value) => resultOfCalling(value, frame));
  return occurrences(name, scope.row.returns ?? null, result, frame);
}

function typeArgument(actual: Value, generic: Expression, index: number, frame: Frame): Values {
  const shape = frame.scope.file.rules.library.shapes.get(referencedName(generic));
  if (shape === "same") return [actual];
  if (shape === "list") return elementOf(actual, frame);
  if (shape === "class") return construct(frame.workspace, actual);
  if (shape === "callable") return index === 1 ? invoke(frame.workspace, actual) : UNKNOWN;
  if ("items" in actual) return actual.items[index]?.() ?? UNKNOWN;
  if (!isScoped(actual)) return UNKNOWN;
  const wanted = evaluate(generic, frame, "type").filter(isScoped);
  const alias = wanted.find(({ scope }) => scope.row.kind === "alias")?.scope;
  if (alias) {
    const { typeParameters = [], returns = null } = alias.row;
    const sources = occurrences(typeParameters[index] ?? "", returns, () => [actual], frameOf(frame.workspace, alias));
    return sources.map((source) => source()).find(isKnown) ?? UNKNOWN;
  }
  const match = lineage(frame.workspace, actual).find(({ scope }) => wanted.some((each) => each.scope === scope));
  return match?.env?.type?.(match.scope.row.typeParameters?.[index] ?? "") ?? UNKNOWN;
}
