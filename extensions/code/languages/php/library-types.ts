/** PHP lets a call go to whatever the object has, so a library's type in a declaration does not rule ours out. */
import type { Scope } from "../../link/code.ts";
import { unseenBasesOf } from "../../link/infer/bases.ts";
import { instanceOf } from "../../link/infer/members.ts";
import { libraryName } from "../../link/infer/parameters.ts";
import type { Frame, Value } from "../../link/infer/values.ts";
import { hasQueryScope } from "./eloquent.ts";
import { DISTANT_BASES } from "./library.ts";

/** Whether a call on a library's object may arrive at a method of ours. */
export function mayReachOurs(receiver: Value, name: string, frame: Frame): boolean {
  const type = libraryName(receiver);
  if (type === "") return false;
  // A query builder and a relation pass the call on to their model's scope.
  if (hasQueryScope(name, frame)) return true;
  return ownersOf(name, frame).some((owner) => {
    const bases = unseenBasesOf(frame.workspace, instanceOf(owner));
    return DISTANT_BASES.has(type) ? bases.length > 0 : bases.some((base) => libraryName(base) === type);
  });
}

function ownersOf(method: string, { workspace, scope }: Frame): Scope[] {
  return workspace.named(method, scope.file).flatMap(({ owner }) => (owner && workspace.scopeOf(owner)) ?? []);
}
