/** Which overloads a call can mean at all, and which come first whatever its arguments are. */

import { bare, type Call, type Scope } from "../../../link/code.ts";
import { lineage } from "../../../link/infer/bases.ts";
import { receiversOf } from "../../../link/infer/evaluate.ts";
import { instanceOf } from "../../../link/infer/members.ts";
import { partsOf } from "../../../link/infer/namespaces.ts";
import type { Invocation } from "../../../link/infer/overloads.ts";
import type { Frame, Scoped } from "../../../link/infer/values.ts";
import type { Workspace } from "../../../link/workspace.ts";
import { objectOf } from "../../../read/expression.ts";
import { bestForLambdaResult } from "./delegates.ts";
import { hasModifier, isExplicitImplementation, isPrivate } from "./modifiers.ts";
import { distanceTo, scopesOfKind } from "./usings.ts";

export function isApplicable({ scope }: Scoped, { call, given, frame }: Invocation): boolean {
  if (isHidden(scope, frame)) return false;
  // The type arguments in a constructor's call are those of its class.
  if (scope.definition?.kind === "constructor") return true;
  const needsInstance =
    scope.definition?.kind === "method" && !scope.row.traits?.some((it) => it === "static" || it === "extension");
  if (needsInstance && isOnType(call, frame)) return false;
  const { typeParameters = [], parameters = [] } = scope.row;
  if (given.types.length > 0) return given.types.length === typeParameters.length;
  // If no type argument is written, each has to be inferable from a parameter's type.
  const mentioned: unknown[] = (parameters as unknown[]).flat(Number.POSITIVE_INFINITY);
  return typeParameters.every((name) => mentioned.includes(name));
}

function isOnType({ callee }: Call, frame: Frame): boolean {
  const reference = bare(callee);
  const owner = objectOf(reference);
  return owner !== undefined && receiversOf(owner, frame)[0]?.kind === "class";
}

/** Whether it is private to a type that the call lies outside of, or implements an interface's method explicitly. */
function isHidden({ definition, parent }: Scope, frame: Frame): boolean {
  const owner = parent?.definition;
  if (!owner || parent.row.kind !== "class" || !definition) return false;
  if (isExplicitImplementation(definition)) return true;
  if (!isPrivate(definition)) return false;
  return scopesOfKind(frame.scope, "class").every((type) => type.definition?.qualifiedName !== owner.qualifiedName);
}

/** An override counts as a method of the base that first declares it. */
export function outranks({ definition, parent }: Scope, inherited: Scope, workspace: Workspace): boolean {
  if (!definition || !parent || hasModifier(definition, "override")) return false;
  const bases = lineage(workspace, instanceOf(parent)).slice(partsOf(workspace, parent).length);
  return bases.some(({ scope }) => scope === inherited.parent);
}

export function breakTie(overloads: Scoped[], call: Call, frame: Frame): Scoped[] {
  const suiting = bestForLambdaResult(overloads, call, frame);
  if (!suiting.every(({ env }) => env?.passesSelf)) return suiting;
  // Of extensions, those in the nearest namespace come first.
  const byDistance = Map.groupBy(suiting, ({ scope }) => distanceTo(scope, frame) ?? 0);
  return byDistance.get(Math.min(...byDistance.keys())) ?? suiting;
}
