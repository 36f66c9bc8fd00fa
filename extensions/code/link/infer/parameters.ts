/** The declared types of a function's parameters, and whether two functions have the same. */
import type { Expression } from "../../read/facts.ts";
import { referencedName, type Scope } from "../code.ts";
import type { Workspace } from "../workspace.ts";
import { remembered } from "./limits.ts";
import { typeOf } from "./types.ts";
import { frameOf, isKnown, isScoped, type Scoped, UNKNOWN, type Value, type Values } from "./values.ts";

/** Deep enough for `List<int[]>`, and it ends a type that holds itself. */
const MAX_NESTING = 3;

export function parameterType(
  workspace: Workspace,
  { scope, env }: Pick<Scoped, "scope" | "env">,
  index: number,
): Values {
  const declared = (): Values => typeOf(scope.row.parameters?.[index] ?? null, frameOf(workspace, scope, env));
  // A call of one among fifty overloads asks about them all, which would use up the steps that it is allowed.
  return env?.type ? declared() : remembered(scope.file.inferred, `parameter ${index}`, scope, UNKNOWN, declared);
}

/** The name of a library's type. Empty for any other, and where it is not known. */
export function libraryName(value: Value): string {
  return value.kind === "foreign" || value.kind === "native" || "items" in value ? (value.name ?? "") : "";
}

/** Two types that are both unknown count as the same. */
export function isSameType([a]: Values, [b]: Values, nesting = 0): boolean {
  if (!a || !b) return a === b;
  if (isScoped(a) && isScoped(b)) return a.scope === b.scope;
  if (a.kind !== b.kind || libraryName(a) !== libraryName(b)) return false;
  if (a.kind === "native" && b.kind === "native") return a.arity === b.arity;
  if (!("items" in a && "items" in b) || nesting === MAX_NESTING) return true;
  return a.items.every((item, index) => {
    const own = item();
    const other = b.items[index]?.() ?? [];
    return !isKnown(own) || !isKnown(other) || isSameType(own, other, nesting + 1);
  });
}

/** Whether a parameter's whole type is a type parameter of this scope. */
export function isTypeParameterOf(scope: Scope | undefined, type: Expression | undefined): boolean {
  return typeof type === "string" && scope?.row.typeParameters?.includes(type) === true;
}

/** Whether a method takes what that of a base does. A subtype may put any type in the place of the base's type parameter. */
export function mayOverride(workspace: Workspace, method: Scope, inherited: Scope): boolean {
  const [own = [], theirs = []] = [method.row.parameters, inherited.row.parameters];
  if (own.length !== theirs.length) return false;
  return theirs.every((type, index) => {
    if (isTypeParameterOf(inherited.parent, type)) return true;
    const typeIn = (scope: Scope): Values => parameterType(workspace, { scope, env: undefined }, index);
    const isLost = !isKnown(typeIn(inherited)) && !isTypeParameterOf(inherited, type);
    // Two types that could not be worked out are not therefore the same.
    return isLost
      ? referencedName(type) === referencedName(own[index] ?? null)
      : isSameType(typeIn(method), typeIn(inherited));
  });
}
