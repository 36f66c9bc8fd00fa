/** What a plain name and a name after a dot mean. The common rules answer only for local variables. */
import { bare, type Scope } from "../../../link/code.ts";
import { evaluate, valuesOf } from "../../../link/infer/evaluate.ts";
import type { Invocation } from "../../../link/infer/overloads.ts";
import {
  type Frame,
  isKnown,
  type Meaning,
  type Scoped,
  UNKNOWN,
  union,
  type Value,
  type Values,
} from "../../../link/infer/values.ts";
import { words } from "../../../link/library.ts";
import type { Access, Lookup } from "../../../link/rules.ts";
import { INFERRED, isConstantName, OUTSIDE, ROOT, TOP_LEVEL } from "../keys.ts";
import {
  constantAmong,
  constantAt,
  constantOutside,
  holdersWithin,
  inferredConstant,
  meaningsOf,
  namespace,
  notOurs,
} from "./constants.ts";
import { holderAt, holderOf } from "./holders.ts";
import {
  fieldsOf,
  firstAmong,
  hasUnseenAncestor,
  inheritedMethods,
  nextMethods,
  suppliedMethods,
  topLevelMethods,
} from "./methods.ts";
import { giving, modelMember, modelsBehind, relationOf } from "./models.ts";

/** The methods of every object that give it back, or a copy. */
const SAME = words("dup clone freeze tap itself presence reload");
/** The classes of the literals. The workspace may add methods to them. */
const CORE_CLASSES = [
  ...words("String Symbol Integer Float Numeric Array Hash Range Regexp Enumerable Time Date Object Kernel"),
];

const orElse = (found: readonly Meaning[], other: () => readonly Meaning[]): readonly Meaning[] =>
  found.length > 0 ? found : other();

export function lookUp({ name, use, frame }: Lookup): readonly Meaning[] | undefined {
  const { workspace } = frame;
  const holding = (member: NonNullable<Extract<Value, { kind: "module" }>["module"]["member"]>): Values => [
    { kind: "module", module: { paths: [], member } },
  ];
  if (name === ROOT) return [namespace(workspace, TOP_LEVEL)];
  if (name === INFERRED) return holding((inner) => orElse(inferredConstant(frame, inner), () => UNKNOWN));
  if (name === OUTSIDE)
    return holding((inner, how) => orElse(constantOutside(frame, inner), () => notOurs(workspace, inner, how)));
  if (!isConstantName(name) && use !== "call") return undefined;
  const constants = isConstantName(name) ? orElse(constantAt(frame, name), () => notOurs(workspace, name, use)) : [];
  return orElse(
    orElse(constants, () => topLevelMethods(frame, name, false)),
    () => UNKNOWN,
  );
}

export function memberOf(access: Access): readonly Meaning[] | undefined {
  const { receiver, name, frame } = access;
  switch (receiver.kind) {
    case "class":
    case "instance":
      return ownMember(receiver, access);
    case "super":
      return meaningsOf(nextMethods(frame.workspace, holderAt(frame.scope), name));
    case "list":
    case "foreign":
      return standardMember(access);
    case "function":
      return UNKNOWN;
    default:
      return undefined;
  }
}

function ownMember(receiver: Scoped, access: Access): readonly Meaning[] {
  const { name, use, frame } = access;
  const { workspace } = frame;
  const holder = holderOf(receiver);
  if (name.startsWith("@")) return meaningsOf(fieldsOf(workspace, holder, name));
  if (isConstantName(name)) {
    const constants = constantAmong(workspace, () => holdersWithin(workspace, holderAt(receiver.scope)), name);
    if (constants.length > 0 || use !== "call") return orElse(constants, () => notOurs(workspace, name, use));
  }
  if (name === "new" && receiver.kind === "class") return [receiver];
  const methods = methodsOn(receiver, name, frame);
  if (methods.length > 0) return methods;
  if (name === "class") return giving(receiver.kind === "instance" ? [{ ...receiver, kind: "class" }] : UNKNOWN);
  if (SAME.has(name) || (name === "instance" && receiver.kind === "class")) {
    return giving([name === "instance" ? { ...receiver, kind: "instance" } : receiver]);
  }
  if (name === "subject" && receiver.kind === "instance") return giving(describedIn(receiver.scope, frame));
  const supplied = orElse(modelMember(workspace, receiver, name), () => suppliedMethods(workspace, holder, name));
  return orElse(supplied, () => topLevelMethods(frame, name, hasUnseenAncestor(workspace, holder)));
}

function methodsOn(receiver: Scoped, name: string, { workspace }: Frame): Meaning[] {
  const env = { self: [receiver] };
  const bindings = inheritedMethods(workspace, holderOf(receiver), name);
  const isScope = receiver.kind === "class" && bindings[0]?.definition?.signature.startsWith("scope ");
  return [...bindings.map((binding) => ({ binding, env })), ...(isScope ? giving(relationOf(receiver)) : [])];
}

/** A group that names no `subject` has an instance of what it describes. */
function describedIn(group: Scope, frame: Frame): Values {
  return evaluate(group.row.expected ?? null, frame);
}

function standardMember({ receiver, name, use, frame, usual }: Access): readonly Meaning[] {
  const { workspace } = frame;
  const ofModels = modelsBehind(receiver).flatMap((model) =>
    name === "new" ? [model] : orElse(methodsOn(model, name, frame), () => modelMember(workspace, model, name)),
  );
  if (ofModels.length > 0) return ofModels;
  if (use !== "call") return usual;
  if (SAME.has(name)) return giving([receiver]);
  const isPatched = firstAmong(workspace, CORE_CLASSES, name).length > 0;
  // A query also has the scopes that we could not see.
  const mayBeScope = modelsBehind(receiver).length > 0 && !frame.scope.file.rules.library.commonMethods.has(name);
  return isPatched || mayBeScope ? UNKNOWN : usual;
}

/** `X.new` makes an `X`, but runs the class's own `new` first, if it has one. */
export function dispatch({ call, frame }: Invocation, usual: Values): Values | undefined {
  if (bare(call.callee) === call.callee) return undefined;
  if (!isKnown(usual)) return call.name === "new" ? undefined : evaluate(bare(call.callee), frame);
  const own = usual.flatMap((type) => (type.kind === "class" ? methodsOn(type, "new", frame) : []));
  if (own.length === 0) return undefined;
  const classes = usual.filter((type) => type.kind !== "class" || type.scope.definition?.kind !== "module");
  return [...classes, ...union(own, (method) => valuesOf(frame.workspace, method, "call"))];
}
