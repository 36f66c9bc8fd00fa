/** What a type inherits from: types of ours, in the order of lookup, and those of a library. */
import type { Scope } from "../code.ts";
import type { Workspace } from "../workspace.ts";
import { containerMethod } from "./containers.ts";
import { evaluate } from "./evaluate.ts";
import { remembered } from "./limits.ts";
import { instanceOf, targetsOf } from "./members.ts";
import { partsOf } from "./namespaces.ts";
import { typeOf } from "./types.ts";
import {
  type Container,
  containerOf,
  frameAround,
  frameOf,
  isScoped,
  type Scoped,
  UNKNOWN,
  type Use,
  type Value,
  type Values,
} from "./values.ts";

/**
 * A member that a type inherits from a standard collection, or presumably from a framework's model, so that a loaded
 * row has the type of its class. `findMember` does not return these: a removed method of ours with such a name must
 * still be reported as missing.
 */
export function fromLibraryBase(workspace: Workspace, value: Value, name: string, use: Use): Values {
  if (!isScoped(value)) return UNKNOWN;
  const collection = collectionBehind(workspace, value);
  if (collection) return containerMethod(workspace, collection, name, use);
  const role = value.scope.file.rules.library.inherited?.get(name);
  if (!role || value.scope.definition?.kind !== "class" || !hasUnseenBase(workspace, value)) return UNKNOWN;
  const instance = (): Values => [instanceOf(value.scope)];
  const list = (): Values => containerOf("list", [instance], value);
  if (role === "collection") return list();
  const parameter = (index: number): Values => (role === "builder" && index === 0 ? instance() : UNKNOWN);
  return [{ kind: "native", parameter, result: role === "instances" ? list : instance }];
}

/** The standard collection that a type of ours extends, if any. */
export function collectionBehind(workspace: Workspace, value: Scoped): Container | undefined {
  if (value.kind !== "instance") return undefined;
  return unseenBasesOf(workspace, value).find((base) => "items" in base);
}

/** Whether a type inherits from something that is not in the workspace. */
export function hasUnseenBase(workspace: Workspace, type: Scoped): boolean {
  return unseenBasesOf(workspace, type).length > 0;
}

/** The bases of a type, at any depth, that are not in the workspace. */
export function unseenBasesOf(workspace: Workspace, type: Scoped): Values {
  return remembered(type.scope.file.inferred, "unseen bases", type.env?.type ? type : type.scope, UNKNOWN, () =>
    lineage(workspace, type).flatMap((each) => basesOf(workspace, each).filter((base) => !isScoped(base))),
  );
}

/** What a type directly extends, with the type arguments that it passes on. */
export function basesOf(workspace: Workspace, { scope, env }: Scoped): Values {
  const name = scope.row.kind === "class" ? scope.definition?.name : undefined;
  const extensions = name && scope.file.rules.detachedBases ? extensionsOf(workspace, scope, name) : [];
  return [scope, ...extensions].flatMap((each) =>
    (each.row.bases ?? []).flatMap((base) => {
      const types = typeOf(base, frameOf(workspace, each, env));
      const isFound = types.some((type) => isScoped(type) || "items" in type);
      if (isFound || each.row.kind === "object" || each.file.rules.staticTypes) return types;
      // A class may extend any expression that gives a constructor.
      return evaluate(["new", base], frameAround(workspace, each));
    }),
  );
}

function extensionsOf(workspace: Workspace, type: Scope, name: string): Scope[] {
  return workspace.extending
    .sorted(name)
    .flatMap((file) => file.sharedScopes.filter(({ row }) => row.kind === "extension" && row.bases))
    .filter((extension) => targetsOf(workspace, extension).includes(type));
}

/** A type and all that it inherits from, in the order of lookup. In most languages a shared base comes after all that extend it. */
export function lineage(workspace: Workspace, type: Scoped): Scoped[] {
  const parts = partsOf(workspace, type.scope).map((scope) => (scope === type.scope ? type : { ...type, scope }));
  if (parts.length === 1 && !type.scope.row.bases && !type.scope.file.rules.detachedBases) return parts;
  return remembered(type.scope.file.inferred, "lineage", type.env?.type ? type : type.scope, [type], () => {
    const bases = parts.flatMap((part) => basesOf(workspace, part)).filter(isScoped);
    const isOther = ({ scope }: Scoped): boolean => parts.every((part) => part.scope !== scope);
    const all = bases.filter(isOther).flatMap((base) => lineage(workspace, base));
    const scopes = all.map(({ scope }) => scope);
    const { depthFirst } = type.scope.file.rules;
    return [
      ...parts,
      ...all.filter(({ scope }, index) => index === (depthFirst ? scopes.indexOf(scope) : scopes.lastIndexOf(scope))),
    ];
  });
}
