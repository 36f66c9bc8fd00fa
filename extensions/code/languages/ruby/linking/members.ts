/** What a name means after a dot or after `::`, and what `new` makes. */

import { words } from "../../../../text.ts";
import { bare } from "../../../link/code.ts";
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
import type { MemberAccess } from "../../../link/rules.ts";
import type { Workspace } from "../../../link/workspace.ts";
import { isConstantName } from "../keys.ts";
import { library } from "../library.ts";
import { constantAmong, externalConstant, holdersWithin, meaningsOf } from "./constants.ts";
import { definitionsNamed, holderAt, holderOf } from "./holders.ts";
import {
  fieldsOf,
  hasUnseenAncestor,
  inheritedMethods,
  methodsOfDescendants,
  nextMethods,
  topLevelMethods,
} from "./methods.ts";
import { isPatched } from "./patches.ts";
import { modelsOfRelation, railsMember, relationOf, returning } from "./rails.ts";

/** The methods of every object that give it back, or a copy. */
const RETURN_SELF = words("dup clone freeze tap itself presence reload");

type MemberLookup = () => readonly Meaning[];

function firstFound(...searches: MemberLookup[]): readonly Meaning[] {
  for (const search of searches) {
    const found = search();
    if (found.length > 0) return found;
  }
  return [];
}

export function memberOf(access: MemberAccess): readonly Meaning[] | undefined {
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

function ownMember(receiver: Scoped, { name, use, frame }: MemberAccess): readonly Meaning[] {
  const { workspace } = frame;
  const holder = holderOf(receiver);
  if (name.startsWith("@")) return meaningsOf(fieldsOf(workspace, holder, name));
  if (name === "new" && receiver.kind === "class") return [receiver];
  const constants: MemberLookup[] = [
    () => constantAmong(workspace, () => holdersWithin(workspace, holderAt(receiver.scope)), name),
    () => externalConstant(workspace, name, use),
  ];
  return firstFound(
    ...(isConstantName(name) ? constants : []),
    () => methodsOn(workspace, receiver, name),
    () => railsMember(workspace, receiver, name),
    () => methodsOfDescendants(workspace, holder, name),
    () => objectMember(receiver, name, frame),
    () => topLevelMethods(frame, name, hasUnseenAncestor(workspace, holder)),
  );
}

function methodsOn(workspace: Workspace, receiver: Scoped, name: string): Meaning[] {
  const env = { self: [receiver] };
  const bindings = inheritedMethods(workspace, holderOf(receiver), name);
  const isScope = receiver.kind === "class" && bindings[0]?.definition?.signature.startsWith("scope ");
  return [...bindings.map((binding) => ({ binding, env })), ...(isScope ? returning(relationOf(receiver)) : [])];
}

/** A library's method whose result we know. A subclass of ours may still override it. */
function objectMember(receiver: Scoped, name: string, frame: Frame): Values {
  const result = resultOf(receiver, name, frame);
  if (!result) return [];
  return definitionsNamed(frame.workspace, name).size > 0 ? [...returning(result), ...UNKNOWN] : returning(result);
}

function resultOf(receiver: Scoped, name: string, frame: Frame): Values | undefined {
  if (RETURN_SELF.has(name)) return [receiver];
  if (receiver.kind === "class") return name === "instance" ? [{ ...receiver, kind: "instance" }] : undefined;
  if (name === "class") return [{ ...receiver, kind: "class" }];
  // An example group that names no `subject` has an instance of what it describes.
  const { expected } = receiver.scope.row;
  return name === "subject" && expected ? evaluate(expected, frame) : undefined;
}

function standardMember({ receiver, name, use, frame: { workspace }, usual }: MemberAccess): readonly Meaning[] {
  const models = modelsOfRelation(receiver);
  if (name === "new" && models.length > 0) return models;
  const ofModels = models.flatMap((model) =>
    firstFound(
      () => methodsOn(workspace, model, name),
      () => railsMember(workspace, model, name),
    ),
  );
  if (ofModels.length > 0) return ofModels;
  if (use !== "call" || name === "new") return usual;
  // A query also has the scopes that we could not see.
  const mayBeScope = models.length > 0 && !library.commonMethods.has(name);
  if (mayBeScope || isPatched(workspace, receiver, name)) return UNKNOWN;
  return RETURN_SELF.has(name) ? returning([receiver]) : usual;
}

const isModule = (value: Value): boolean => value.kind === "class" && value.scope.definition?.kind === "module";

/** `X.new` makes an `X`, but runs the class's own `new` first, if it has one. */
export function dispatch({ call, frame }: Invocation, usual: Values): Values | undefined {
  const type = bare(call.callee);
  const isConstruction = type !== call.callee;
  if (!isConstruction) return undefined;
  // A constant that the workspace lacks is only taken for a gem's when it is evaluated as a value.
  if (!isKnown(usual)) return call.name === "new" ? undefined : evaluate(type, frame);
  const { workspace } = frame;
  const own = usual.flatMap((each) => (each.kind === "class" ? methodsOn(workspace, each, "new") : []));
  if (own.length === 0) return undefined;
  return [...usual.filter((each) => !isModule(each)), ...union(own, (method) => valuesOf(workspace, method, "call"))];
}
