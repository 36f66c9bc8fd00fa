/** What a call gives back, and what a function's parameters hold. */
import type { Expression } from "../../read/facts.ts";
import type { Call, Scope } from "../code.ts";
import type { Workspace } from "../workspace.ts";
import { elementOf, standardCall } from "./containers.ts";
import { evaluate, valuesOf } from "./evaluate.ts";
import { bounded, remembered } from "./limits.ts";
import { findMember, instanceOf } from "./members.ts";
import { implied, typeOf } from "./types.ts";
import {
  containerOf,
  type Env,
  type Frame,
  frameAround,
  frameAt,
  frameOf,
  isKnown,
  isScoped,
  type Lazy,
  lazy,
  OPAQUE,
  type Scoped,
  UNKNOWN,
  union,
  type Value,
  type Values,
} from "./values.ts";

/** What a call passes: its arguments, and the type arguments that it spells out. */
export interface Given {
  args: Lazy[];
  types: Lazy[];
  /** What the call is wanted to give. */
  result?: Lazy;
}

const NOTHING: Given = { args: [], types: [] };

export function resultOf(workspace: Workspace, call: Call): Values {
  return remembered(call.file.inferred, "result", call, UNKNOWN, () => {
    const { callees, given, isNew, frame } = prepare(workspace, call);
    const standard =
      callees[0]?.kind === "foreign" ? standardCall(call.name, given.args, given.types, frame) : undefined;
    return standard ?? union(callees, (callee) => (isNew ? construct : invoke)(workspace, callee, given));
  });
}

function prepare(workspace: Workspace, call: Call): { callees: Values; given: Given; isNew: boolean; frame: Frame } {
  const frame = frameAt(workspace, call.file, call.at);
  const isNew = Array.isArray(call.callee) && call.callee[0] === "new";
  const callee = isNew ? ((call.callee as Expression[])[1] as Expression) : call.callee;
  const types = Array.isArray(callee) && callee[0] === "<>" ? (callee.slice(2) as Expression[]) : [];
  const given = {
    args: call.args.map((arg) => lazy(() => evaluate(arg, frame))),
    types: types.map((type) => lazy(() => typeOf(type, frame))),
  };
  return { callees: chosen(evaluate(callee, frame, "call"), call.args.length), given, isNew, frame };
}

export function accepts({ row: { arity } }: Scope, count: number): boolean {
  return !arity || (arity[0] <= count && (count <= arity[1] || arity[1] < 0));
}

/** Of a function's overloads, the first that takes so many arguments. */
function chosen(callees: Values, count: number): Values {
  if (callees.length < 2) return callees;
  const fitting = callees.filter((callee) => callee.kind !== "function" || accepts(callee.scope, count));
  const signatures = fitting
    .filter(isScoped)
    .filter(({ scope }) => scope.row.arity && scope.row.traits?.includes("signature"));
  const isFirst = (callee: Scoped): boolean =>
    (signatures.find(({ scope }) => scope.definition === callee.scope.definition) ?? callee) === callee;
  return fitting.length > 0 ? fitting.filter((callee) => !isScoped(callee) || isFirst(callee)) : callees;
}

function membersNamed(workspace: Workspace, value: Value, names: (string | undefined)[], { args }: Given): Values {
  const meanings = names.flatMap((name) => (name ? findMember(workspace, value, name, "call") : []));
  return chosen(
    union(meanings, (meaning) => valuesOf(workspace, meaning, "call")),
    args.length,
  );
}

function envFor(workspace: Workspace, { scope, env }: Scoped, given: Given): Env | undefined {
  const { typeParameters, parameters } = scope.row;
  const mayBeGeneric = typeParameters || (parameters && scope.file.rules.typesAreValues);
  return mayBeGeneric ? implied(frameOf(workspace, scope, env), given, typeParameters) : env;
}

export function invoke(workspace: Workspace, callee: Value, given = NOTHING): Values {
  if (callee.kind === "native") return callee.result(given.args);
  // An import may give both a module and the export that takes its place. Only the latter can be called.
  if (callee.kind === "module") return [];
  if (callee.kind === "class") return construct(workspace, callee, given);
  // By convention a capital starts the name of a type, and what a foreign type makes is foreign.
  if (callee.kind === "foreign") return /^[A-Z][a-z]/.test(callee.name) ? OPAQUE : UNKNOWN;
  if (callee.kind === "instance") {
    const methods = membersNamed(workspace, callee, ["()", callee.scope.file.rules.protocol.call], given);
    return methods.length > 0
      ? bounded(UNKNOWN, () => union(methods, (each) => invoke(workspace, each, given)))
      : UNKNOWN;
  }
  if (callee.kind !== "function") return UNKNOWN;
  const { scope } = callee;
  if (scope.row.returns !== undefined) {
    return typeOf(scope.row.returns, frameOf(workspace, scope, envFor(workspace, callee, given)));
  }
  const { receiver } = scope.file.rules.protocol;
  const valuesAt = (name: string): Values =>
    union(scope.names?.get(name) ?? [], (binding) => {
      const isSelf = binding.value === receiver || (Array.isArray(binding.value) && binding.value[0] === "this");
      return (isSelf && callee.env?.self) || valuesOf(workspace, { binding, env: undefined }, "value");
    });
  if (scope.names?.has("yield")) {
    // A generator that is entered, as a fixture or a context manager is, gives what it yields.
    return containerOf("box", [lazy(() => valuesAt("yield"))], callee);
  }
  return scope.names?.has("return") ? valuesAt("return") : UNKNOWN;
}

export function construct(workspace: Workspace, type: Value, given = NOTHING): Values {
  if (type.kind === "foreign") return OPAQUE;
  if (type.kind === "module") return [];
  if (!isScoped(type)) return UNKNOWN;
  const { scope, env } = type;
  if (type.kind === "instance") {
    const signatures = membersNamed(workspace, type, ["new()"], given);
    return signatures.length > 0 ? union(signatures, (each) => invoke(workspace, each, given)) : UNKNOWN;
  }
  if (type.kind === "function" && scope.row.returns !== undefined) return invoke(workspace, type, given);
  if (env?.type) return [{ kind: "instance", scope, env }];
  const maker = scope.row.typeParameters && constructorsOf(workspace, type, given)[0];
  if (!maker) return [instanceOf(scope)];
  const { type: argument } = implied(frameOf(workspace, maker.scope), given, scope.row.typeParameters);
  return [{ kind: "instance", scope, env: { type: argument } }];
}

function constructorsOf(workspace: Workspace, type: Scoped, given: Given): Scoped[] {
  return membersNamed(workspace, type, [type.scope.file.rules.protocol.construct, "new()"], given).filter(isScoped);
}

/** A value of the type that a call wants at this position. */
export function expectedArgument(workspace: Workspace, call: Call, index: number, wanted: Expression = null): Values {
  return remembered(call.file.inferred, `argument ${index}`, call, UNKNOWN, () => {
    const { callees, given, isNew, frame } = prepare(workspace, call);
    const functions = union(callees, (callee) => {
      if (callee.kind !== "class" && callee.kind !== "instance") return [callee];
      // A class whose constructor lies in a library may say itself what that takes.
      if (callee.kind === "class" && callee.scope.row.parameters) return [{ ...callee, kind: "function" }];
      if (isNew || callee.kind === "class") return constructorsOf(workspace, callee, given);
      return membersNamed(workspace, callee, ["()"], given);
    });
    // The argument in question cannot tell what is expected of it.
    const args = given.args.toSpliced(index, 1, () => UNKNOWN);
    const others = { ...given, args, result: lazy(() => evaluate(wanted, frame)) };
    return union(functions, (callee) =>
      declaredParameter(
        workspace,
        callee.kind === "function" ? { ...callee, env: envFor(workspace, callee, others) } : callee,
        index,
      ),
    );
  });
}

function declaredParameter(workspace: Workspace, callee: Value, index: number): Values {
  if (callee.kind === "native") return callee.parameter?.(index) ?? UNKNOWN;
  if (callee.kind === "instance") {
    const [signature] = membersNamed(workspace, callee, ["()"], NOTHING);
    return signature?.kind === "function" ? declaredParameter(workspace, signature, index) : [];
  }
  if (callee.kind !== "function") return UNKNOWN;
  const { parameters = [], arity } = callee.scope.row;
  const frame = frameOf(workspace, callee.scope, callee.env);
  if (parameters.length === 0 && callee.scope.row.expected !== undefined)
    return bounded(UNKNOWN, () => parameterValue(frame, index));
  if (arity?.[1] !== -1 || index < parameters.length - 1) return typeOf(parameters[index] ?? null, frame);
  return union(typeOf(parameters.at(-1) ?? null, frame), (rest) => elementOf(rest, frame));
}

/** From its declared type, else from the place where the function is passed, else from a framework. */
export function parameterValue(frame: Frame, index: number): Values {
  const { workspace, scope } = frame;
  const declared = scope.row.parameters?.[index] ?? null;
  if (declared !== null) return typeOf(declared, frame);
  if (scope.row.expected !== undefined) {
    const wanted = evaluate(scope.row.expected, frameAround(workspace, scope));
    const values = union(wanted, (type) => declaredParameter(workspace, type, index));
    return isKnown(values) ? values : UNKNOWN;
  }
  const isThis = (value: Expression): boolean => Array.isArray(value) && value[0] === "parameter" && value[2] === index;
  const [name = ""] = [...(scope.names ?? [])].find(([, [first]]) => first && isThis(first.value)) ?? [];
  return scope.file.rules.injected?.(name, scope, workspace) ?? UNKNOWN;
}
