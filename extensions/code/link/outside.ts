/** The names and members that no import leads to, and that still cannot be ours. */

import type { Expression } from "../read/facts.ts";
import { listHasName } from "../read/facts.ts";
import { hasUnseenBase, lineage } from "./infer/bases.ts";
import { receiversOf } from "./infer/evaluate.ts";
import { membersAt } from "./infer/extensions.ts";
import { findMember } from "./infer/members.ts";
import { meaningsOf } from "./infer/names.ts";
import { type Frame, isBound, isScoped, UNKNOWN, type Use, type Value } from "./infer/values.ts";

const USES = ["value", "call"] as const;

export function isBuiltIn(callee: Expression, frame: Frame): boolean {
  if (typeof callee !== "string") return false;
  return meaningsOf(callee, frame, "call").some((each) => !isBound(each) && each.kind === "foreign");
}

/** A name that the workspace defines nowhere is a global of the platform, or is inherited from a library. */
export function isNowhereDefined(name: string, frame: Frame): boolean {
  const { file } = frame.scope;
  if (frame.workspace.definers(name).length > 0 || file.rules.mayGenerate?.(name, file)) return false;
  return [...USES, "type" as const].every((use) => meaningsOf(name, frame, use) === UNKNOWN);
}

/** Whether it is such a type or field. A variable that nothing binds may come from a macro or a template of ours. */
export function isForeignName(name: string, frame: Frame): boolean {
  const mayBeTypeOrField = /^\p{Lu}/u.test(name) || frame.scope.file.rules.implicitThis === true;
  return mayBeTypeOrField && isNowhereDefined(name, frame);
}

/** Whether the owner has a library's type, or can only have inherited the member from one. */
export function isForeignMember(owner: Expression, name: string, frame: Frame): boolean {
  const isForeign = (value: Value): boolean => {
    if (value.kind === "foreign") return value.name !== "";
    // Where types are declared, we know all that the standard collections give back.
    if ("items" in value) return frame.scope.file.rules.staticTypes === true;
    return isInheritedFromLibrary(value, name, frame);
  };
  const owners = receiversOf(owner, frame);
  return owners.length > 0 && owners.every(isForeign);
}

function isInheritedFromLibrary(owner: Value, name: string, frame: Frame): boolean {
  const { workspace } = frame;
  if (!isScoped(owner) || !hasUnseenBase(workspace, owner)) return false;
  const { file } = owner.scope;
  if (file.rules.mayGenerate?.(name, file)) return false;
  // A base of ours that writes the name may set the member in a way that we do not follow.
  const [, ...bases] = lineage(workspace, owner);
  if (bases.some(({ scope }) => scope.file !== file && listHasName(scope.file.facts.used, name))) return false;
  // A language's own lookup may find what the common one does not.
  const isOurs = (use: Use): boolean =>
    findMember(workspace, owner, name, use).length > 0 ||
    membersAt(frame, owner, name, use).some((each) => isBound(each));
  return !USES.some(isOurs);
}
