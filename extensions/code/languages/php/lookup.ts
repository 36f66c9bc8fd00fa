/** What a PHP name means, where that differs from the common rules. */

import type { Call } from "../../link/code.ts";
import { lineage } from "../../link/infer/bases.ts";
import { construct, type Prepared } from "../../link/infer/calls.ts";
import { namespaceMember, namespaceOf } from "../../link/infer/namespaces.ts";
import { isBound, isScoped, type Meaning, type Scoped, UNKNOWN, type Values } from "../../link/infer/values.ts";
import type { Lookup, MemberAccess } from "../../link/rules.ts";
import { loadedModel, scopeMethodName } from "./eloquent.ts";
import { FACTORIES } from "./library.ts";
import { mayReachOurs } from "./library-types.ts";
import { ignoresCase, otherSpellings } from "./spellings.ts";

/** A function or a constant that its namespace lacks is a global one. */
export function lookUp({ name, use, scope, frame, usual }: Lookup): readonly Meaning[] | undefined {
  if (usual.length > 0 || scope.parent || name.startsWith("$")) return undefined;
  const { workspace } = frame;
  const namespaces = use === "type" ? [namespaceOf(frame.scope)] : [namespaceOf(frame.scope), ""];
  const meaningsAs = (spelling: string): Meaning[] =>
    namespaces.flatMap((namespace) => namespaceMember(workspace, scope.file, namespace, spelling, use));
  const exact = meaningsAs(name).filter((each) => isBound(each));
  if (exact.length > 0 || use !== "call") return exact;
  const respelled = otherSpellings(workspace, workspace.defining, name).flatMap(meaningsAs);
  return respelled.filter((each) => isBound(each) && each.binding.definition && ignoresCase(each.binding.definition));
}

/** A call reaches a method even if a property has the same name, and `parent::` skips the class's own traits. */
export function memberOf({ receiver, name, use, frame }: MemberAccess): readonly Meaning[] | undefined {
  const { workspace } = frame;
  if (use === "call" && mayReachOurs(receiver, name, frame)) return UNKNOWN;
  const type = receiver.kind === "super" ? receiver.of : receiver;
  if (use !== "call" || !isScoped(type)) return undefined;
  const all = lineage(workspace, type);
  const parent = all.findIndex(({ scope }, index) => index > 0 && scope.definition?.kind === "class");
  const types = receiver.kind === "super" ? all.slice(parent < 0 ? all.length : parent) : all;
  const exact = methodIn(types, type, name);
  if (exact.length > 0) return exact;
  const others = [...otherSpellings(workspace, workspace.defining, name), scopeMethodName(name)];
  return others.flatMap((other) => methodIn(types, type, other));
}

function methodIn(types: Scoped[], receiver: Scoped, name: string): Meaning[] {
  const self = [{ ...receiver, kind: "instance" as const }];
  for (const { scope, env } of types) {
    const methods = scope.names?.get(`.${name}`)?.filter(({ kind }) => kind !== "declared") ?? [];
    if (methods.length > 0) return methods.map((binding) => ({ binding, env: { self, type: env?.type } }));
  }
  return [];
}

/** `app(Mailer::class)` gives a `Mailer`. */
export function libraryResult(call: Call, { given, frame }: Prepared): Values | undefined {
  const [type] = FACTORIES.has(call.name) ? (given.args[0]?.() ?? []) : [];
  return type?.kind === "class" ? construct(frame.workspace, type) : loadedModel(call, frame);
}
