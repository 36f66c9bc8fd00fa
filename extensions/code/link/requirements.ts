/** The members that a class has to implement. */

import { basesOf, lineage } from "./infer/bases.ts";
import { instanceOf, ownMembers } from "./infer/members.ts";
import { isScoped } from "./infer/values.ts";
import type { Definition } from "./model.ts";
import type { Workspace } from "./workspace.ts";

/** The member of this name that a base requires of a class, if neither it nor any base that we can see implements it. */
export function unimplemented(workspace: Workspace, type: Definition, name: string): Definition | undefined {
  const scope = workspace.scopeOf(type);
  const isAbstract = scope?.file.rules.isAbstract;
  if (!scope || !isAbstract || type.kind !== "class" || isAbstract(type, workspace)) return undefined;
  if (scope.file.rules.mayGenerate?.(name, scope.file)) return undefined;
  const types = lineage(workspace, instanceOf(scope));
  if (types.some((each) => !basesOf(workspace, each).every(isScoped))) return undefined;
  const members = types
    .flatMap((each) => ownMembers(workspace, each.scope, name, "call"))
    .map(({ field, definition }) => field ?? definition);
  return members.every((member) => member && isAbstract(member, workspace)) ? members[0] : undefined;
}

/** Where a block implements a type from outside, each method in it must be one of that type's. */
export function interfaceLacking(workspace: Workspace, method: Definition): Definition | undefined {
  const block = workspace.scopeOf(method)?.parent;
  if (block?.row.kind !== "extension") return undefined;
  const [base] = basesOf(workspace, instanceOf(block)).filter(isScoped);
  if (!base || base.scope.file.facts.syntaxErrorLine) return undefined;
  return ownMembers(workspace, base.scope, method.name, "call").length === 0 ? base.scope.definition : undefined;
}
