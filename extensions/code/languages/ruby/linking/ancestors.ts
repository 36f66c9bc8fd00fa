/** The order in which holders are searched, and the classes and modules that include a mixin. */

import { type Binding, referencedName } from "../../../link/code.ts";
import { evaluate } from "../../../link/infer/evaluate.ts";
import { remembered } from "../../../link/infer/limits.ts";
import { frameAt } from "../../../link/infer/values.ts";
import type { Workspace } from "../../../link/workspace.ts";
import { hasOperator } from "../../../read/expression.ts";
import type { Expression } from "../../../read/facts.ts";
import {
  type AncestorKind,
  ancestorKey,
  classMethodsOf,
  EXAMPLES,
  isSingleton,
  singletonOf,
  typeNameOf,
} from "../keys.ts";
import { bindingsIn, FAMILY, filesWithAncestorsOf, holderAt, partsOf } from "./holders.ts";

/** When more than this include a mixin, they say little about what it calls. */
const MAX_INCLUDERS = 64;

/** Stands for an ancestor outside the workspace, as it is written. */
const unseen = (written: string): string => `?${written}`;
export const isUnseen = (holder: string): boolean => holder.startsWith("?");

function dottedName(path: Expression): string {
  if (!hasOperator(path, ".")) return referencedName(path);
  const [, outer, name] = path;
  return `${dottedName(outer)}.${name}`;
}

function holdersNamedBy(workspace: Workspace, { file, at, value }: Binding): string[] {
  if (referencedName(value) === EXAMPLES) return [EXAMPLES];
  return evaluate(value, frameAt(workspace, file, at)).map((ancestor) =>
    ancestor.kind === "class" ? holderAt(ancestor.scope) : unseen(dottedName(value)),
  );
}

/** The last to be added comes first. */
function directAncestorsOf(workspace: Workspace, holder: string, ancestorKind: AncestorKind): string[] {
  const bindings = filesWithAncestorsOf(workspace, holder).flatMap(
    (file) => bindingsIn(file).get(ancestorKey(holder, ancestorKind)) ?? [],
  );
  return bindings.flatMap((binding) => holdersNamedBy(workspace, binding)).reverse();
}

export function superclassOf(workspace: Workspace, holder: string): string | undefined {
  const typeName = typeNameOf(holder);
  const find = (): string[] => directAncestorsOf(workspace, typeName, "superclass").filter((each) => each !== typeName);
  const superclass = remembered(workspace.inferred, "ruby superclass", typeName, [], find).at(-1);
  return superclass && isSingleton(holder) && !isUnseen(superclass) ? singletonOf(superclass) : superclass;
}

export function ancestorsOf(workspace: Workspace, holder: string): string[] {
  if (isUnseen(holder)) return [holder];
  return remembered(workspace.inferred, "ruby ancestors", holder, [holder], () => {
    const chain = (holders: string[]): string[] => holders.flatMap((each) => ancestorsOf(workspace, each));
    const superclass = superclassOf(workspace, holder);
    const all = [
      ...chain(directAncestorsOf(workspace, holder, "prepend")),
      holder,
      ...chain(directAncestorsOf(workspace, holder, "include")),
      ...chain(isSingleton(holder) ? mixedInClassMethods(workspace, typeNameOf(holder)) : []),
      ...chain(superclass ? [superclass] : []),
    ];
    // A module that is already there is not included again.
    return all.filter((each, index) => all.lastIndexOf(each) === index);
  });
}

/** The class methods that a type gets from the modules that it includes. */
function mixedInClassMethods(workspace: Workspace, typeName: string): string[] {
  const mixins = [
    ...directAncestorsOf(workspace, typeName, "prepend"),
    ...directAncestorsOf(workspace, typeName, "include"),
  ];
  return mixins
    .flatMap((each) => ancestorsOf(workspace, each))
    .map((each) => (isUnseen(each) ? each : classMethodsOf(each)));
}

function isMixin(workspace: Workspace, holder: string): boolean {
  return holder.endsWith(".ClassMethods") || partsOf(workspace, holder)[0]?.kind === "module";
}

/** The holders that have a module among their ancestors, directly or through other modules. None for a class. */
export function includersOf(workspace: Workspace, mixin: string): string[] {
  // In a mixin, `self.class` is an includer.
  if (isSingleton(mixin)) return includersOf(workspace, typeNameOf(mixin)).map(singletonOf);
  if (!isMixin(workspace, mixin)) return [];
  return remembered(workspace.inferred, "ruby includers", mixin, [], () => {
    const concern = mixin.replace(/\.ClassMethods$/, "");
    const classes = concern === mixin ? [] : includersOf(workspace, concern).map(singletonOf);
    const direct = [...directIncluders(workspace, mixin), ...classes];
    return [...new Set(direct.flatMap((includer) => [includer, ...includersOf(workspace, includer)]))].slice(
      0,
      MAX_INCLUDERS,
    );
  });
}

export const hasManyIncluders = (includers: string[]): boolean => includers.length >= MAX_INCLUDERS;

function directIncluders(workspace: Workspace, mixin: string): string[] {
  const name = mixin.slice(mixin.lastIndexOf(".") + 1);
  const includers: string[] = [];
  for (const file of workspace.extending.sorted(name, FAMILY)) {
    if (hasManyIncluders(includers)) break;
    for (const [key, bindings] of bindingsIn(file)) {
      const includer = /^(.*) (?:include|prepend)$/.exec(key)?.[1];
      const addsIt = (each: Binding): boolean =>
        referencedName(each.value) === name && holdersNamedBy(workspace, each).includes(mixin);
      if (includer && bindings.some(addsIt)) includers.push(includer);
    }
  }
  return includers;
}
