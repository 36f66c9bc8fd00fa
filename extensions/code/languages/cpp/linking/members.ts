/** What a name means after `.`, `->` or `::`. */
import type { Binding, Scope } from "../../../link/code.ts";
import type { SourceFile } from "../../../link/file.ts";
import { collectionBehind, lineage } from "../../../link/infer/bases.ts";
import { unboxed } from "../../../link/infer/containers.ts";
import { callMethod } from "../../../link/infer/evaluate.ts";
import { instanceOf } from "../../../link/infer/members.ts";
import { isSameType, parameterType } from "../../../link/infer/parameters.ts";
import {
  isKnown,
  type Meaning,
  type Scoped,
  UNKNOWN,
  type Use,
  type Value,
  type Values,
} from "../../../link/infer/values.ts";
import type { MemberAccess } from "../../../link/rules.ts";
import type { Workspace } from "../../../link/workspace.ts";
import { POINTEE, QUALIFIER } from "../forms.ts";
import { containerMember } from "./standard.ts";

/** An unknown qualifier may be a workspace namespace that a macro or a build flag has renamed. */
const UNSEEN_NAMESPACE: Value = { kind: "module", module: { paths: [], member: () => UNKNOWN } };

/** `T::value_type` or `conditional_t<…>` is computed from template arguments, and so may be a workspace type. */
const COMPUTED_TYPE = /(?:^|_)(?:t|type|reference|pointer)$|Type$/;

export function memberOf({ receiver, name, use, frame }: MemberAccess): readonly Meaning[] | undefined {
  const { workspace } = frame;
  const isUnseen = receiver.kind === "foreign" || receiver.kind === "unknown";
  if (name === QUALIFIER) return [isUnseen ? UNSEEN_NAMESPACE : receiver];
  if (name === POINTEE) return pointeeOf(workspace, receiver);
  if (receiver.kind === "foreign" && COMPUTED_TYPE.test(receiver.name)) return UNKNOWN;
  if ("items" in receiver) return containerMember(receiver, name, use);
  if (receiver.kind !== "instance" && receiver.kind !== "class") return undefined;
  const type = specialised(workspace, receiver, name);
  return type ? membersOfClass(workspace, type, name, use) : UNKNOWN;
}

/** What a library's pointer or iterator leads to may well be ours. */
function pointeeOf(workspace: Workspace, pointer: Value): Values {
  if (pointer.kind === "box") return unboxed(pointer);
  if (pointer.kind === "function" || pointer.kind === "native") return [pointer];
  if (pointer.kind !== "instance") return UNKNOWN;
  const own = callMethod(workspace, pointer, ["operator->", "operator*"]);
  const base = isKnown(own) ? undefined : collectionBehind(workspace, pointer);
  return base?.kind === "box" ? unboxed(base) : own;
}

/** A name in a class hides all its overloads in the bases, unless a `using` brings them back. */
export function membersOfClass(workspace: Workspace, receiver: Scoped, name: string, use: Use): Meaning[] {
  const self = [{ ...receiver, kind: "instance" as const }];
  const types = lineage(workspace, receiver);
  const found: Meaning[] = [];
  for (const { scope, env } of types) {
    const named = (scope.names?.get(`.${name}`) ?? []).filter((binding) => serves(binding, use));
    const own = named.filter(({ kind }) => kind !== "alias");
    found.push(...own.map((binding) => ({ binding, env: { self, type: env?.type } })));
    if (own.length > 0 && own.length === named.length) break;
  }
  if (found.length > 0) return found;
  // A class knows itself and its bases by name, in whichever namespace they are.
  const known = types.find(({ scope }) => scope.definition?.name === name && !scope.row.parameters);
  const classes = known ? [known] : nestedOutside(workspace, receiver.scope, name).map(instanceOf);
  return classes.map((each) => ({ ...each, kind: "class" }));
}

function serves({ kind }: Binding, use: Use): boolean {
  return use !== "type" || kind === "both" || kind === "alias";
}

/** `struct Outer::Inner {…}`, which `Outer` itself only declares. */
function nestedOutside(workspace: Workspace, { definition, file }: Scope, name: string): Scope[] {
  const wanted = `${definition?.qualifiedName}.${name}`;
  return classesNamed(workspace, name, file).filter(
    (each) => each.definition?.qualifiedName === wanted && !each.row.parameters,
  );
}

function classesNamed(workspace: Workspace, name: string, near: SourceFile): Scope[] {
  return workspace.inferred.get("c classes", name, () => {
    const classes = workspace.named(name, near).filter(({ kind }) => kind === "class" || kind === "struct");
    const files = [...new Set(classes.flatMap(({ path }) => workspace.files.get(path) ?? []))];
    return files
      .flatMap((file) => file.sharedScopes)
      .filter(({ definition }) => definition && classes.includes(definition));
  });
}

/** The specialisation that a template's arguments select. Undefined if that is unclear and the member depends on it. */
function specialised(workspace: Workspace, receiver: Scoped, member: string): Scoped | undefined {
  const { definition, file, row } = receiver.scope;
  const { typeParameters } = row;
  if (!definition || !typeParameters || row.parameters || !receiver.env?.type) return receiver;
  const variants = classesNamed(workspace, definition.name, file).filter(
    (each) => each.row.parameters && each.definition?.qualifiedName === definition.qualifiedName,
  );
  if (!variants.some(({ names }) => names?.has(`.${member}`))) return receiver;
  const args = typeParameters.map((name) => receiver.env?.type?.(name) ?? UNKNOWN);
  if (!args.every(isKnown)) return undefined;
  const isFull = (scope: Scope): boolean => scope.row.typeParameters?.length === 0;
  const fits = (scope: Scope): boolean =>
    args.every((arg, index) => {
      const pattern = parameterType(workspace, { scope, env: undefined }, index);
      return !isKnown(pattern) || isSameType(arg, pattern);
    });
  const fitting = variants.filter(fits);
  const exact = fitting.filter(isFull);
  if (exact.length === 1) return instanceOf(exact[0] as Scope);
  return fitting.length === 0 ? receiver : undefined;
}
