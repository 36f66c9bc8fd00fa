/** What a plain name means: a local, then something of each implicit receiver, then what the file's top level sees. */
import { type Scope, scopesAround } from "../../../link/code.ts";
import { findMember } from "../../../link/infer/members.ts";
import { type Invocation, TIE } from "../../../link/infer/overloads.ts";
import {
  type Frame,
  isBound,
  isKnown,
  isScoped,
  type Use,
  type Value,
  type Values,
} from "../../../link/infer/values.ts";
import type { Lookup } from "../../../link/rules.ts";
import { FUNCTION_WITH_RECEIVER } from "../../jvm/keys.ts";
import { library } from "../library.ts";
import { levelsOn, mismatchedExtensions } from "./access.ts";
import { chosenAmong, invocationAt } from "./choice.ts";
import { extensionLevels, isExtension, type Level, localsOf, membersOf, topLevels } from "./levels.ts";
import { hasModifier } from "./modifiers.ts";
import { mayHaveUnseenReceiver, receiversIn, thisAt, typeOfLambda } from "./receivers.ts";
import { standardFunction } from "./standard.ts";

export function lookUp(lookup: Lookup): Level {
  const { name, use, scope, frame } = lookup;
  if (use === "type") return typeIn(lookup);
  // A call skips a level whose candidates do not fit, so all scopes are searched when the innermost is asked.
  if (scope !== frame.scope || name === "null") return [];
  if (/^this(?:@|$)/.test(name)) return thisAt(name, frame);
  const invocation = invocationAt(name, use, frame);
  const chosen = chosenAmong(levelsAt(name, use, frame, invocation), invocation, frame);
  if (chosen?.some(isBound)) return chosen;
  const standard = invocation && standardFunction(name, invocation);
  return standard ? [standard] : (chosen ?? nearestNamesake(name, use, frame));
}

function typeIn({ name, scope, frame, usual }: Lookup): Level {
  if (!scope.parent) return topLevels(name, "type", frame).find(({ length }) => length > 0) ?? [];
  // A class's bases are written in terms of what lies outside it.
  if (usual.length > 0 || scope.row.kind !== "class" || frame.at === scope.row.from) return usual;
  const companions = receiversIn(scope, frame).slice(1).flat();
  return companions.flatMap((companion) => findMember(frame.workspace, companion, name, "type"));
}

function* levelsAt(name: string, use: Use, frame: Frame, invocation: Invocation | undefined): Iterable<Level> {
  const scopes = scopesAround(frame.scope).slice(0, -1);
  // A local comes before the members of any receiver.
  for (const [depth, scope] of scopes.entries()) {
    if (!seesLocalsOf(scope, scopes[depth - 1], name, frame)) continue;
    yield localsOf(scope, name, use, frame).filter((each) => !isExtension(each));
  }
  for (const scope of scopes) {
    for (const receiver of receiversIn(scope, frame)) yield* levelsOfImplicit(receiver, name, use, frame, invocation);
  }
  // The variables in a script's blocks.
  yield localsOf(frame.scope.file.ownScopes[0], name, use, frame).filter((each) => isBound(each) && each.binding.block);
  for (const level of topLevels(name, use, frame)) yield level.filter((each) => !isExtension(each));
  if (scopes.some((scope) => mayHaveUnseenReceiver(scope, frame)))
    yield* extensionLevels(LIBRARY_RECEIVER, name, use, frame);
}

/** The receiver that a library gives to a lambda, as Compose and Ktor do. */
const LIBRARY_RECEIVER: Value = { kind: "foreign", what: "instance", name: "" };

/** Whether a use can see the locals of `scope`. `inner` is the next scope on the way to the use. */
function seesLocalsOf(scope: Scope, inner: Scope | undefined, name: string, frame: Frame): boolean {
  // A primary constructor's parameters are there for initialisers alone.
  if (scope.row.kind === "class") return inner?.row.kind !== "function" && inner?.row.kind !== "class";
  const [writtenParameters] = scope.row.arity ?? [];
  if (name !== "it" || writtenParameters !== 0) return true;
  // A lambda has an `it` of its own unless its type takes nothing besides a receiver.
  const type = typeOfLambda(scope, frame);
  const receivers = type?.name === FUNCTION_WITH_RECEIVER ? 1 : 0;
  return !type || type.arity !== receivers;
}

function* levelsOfImplicit(
  receiver: Values,
  name: string,
  use: Use,
  frame: Frame,
  invocation: Invocation | undefined,
): Iterable<Level> {
  for (const value of receiver) {
    if (!isKnown(receiver) && isMemberElsewhere(name, frame)) yield [TIE];
    yield* levelsOn(value, name, use, frame, invocation);
    // A library's type may have a method with such a common name, so the call is ambiguous.
    if (invocation && !isScoped(value) && library.commonMethods.has(name)) yield [TIE];
  }
}

/** Whether a receiver of unknown type could offer the name, with another meaning than the classes around the use give it. */
function isMemberElsewhere(name: string, frame: Frame): boolean {
  const around = scopesAround(frame.scope).map(({ definition }) => definition);
  return frame.workspace.named(name).some((each) => {
    const isMember = each.kind === "method" || each.kind === "field";
    return isMember && !around.includes(each.owner) && !hasModifier(each, "private");
  });
}

/** If no candidate fits, the call most likely means the nearest one, whose signature an edit has just changed. */
function nearestNamesake(name: string, use: Use, frame: Frame): Level {
  if (use !== "call" || library.builtins.has(name) || library.commonMethods.has(name)) return [];
  const scopes = scopesAround(frame.scope).slice(0, -1);
  const receivers = scopes.flatMap((scope) => receiversIn(scope, frame).flat());
  const levels = [
    ...scopes.map((scope) => localsOf(scope, name, use, frame)),
    ...receivers.map((receiver) => membersOf(receiver, name, use, frame)),
    ...topLevels(name, use, frame),
  ];
  const nearest = levels.map((level) => level.filter((each) => !isExtension(each))).find(({ length }) => length > 0);
  return nearest ?? receivers.flatMap((receiver) => mismatchedExtensions(receiver, name, frame));
}
