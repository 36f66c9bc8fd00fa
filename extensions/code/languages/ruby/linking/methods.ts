/** Which methods and instance variables a name means on one holder. */
import type { Binding } from "../../../link/code.ts";
import { resolveImport } from "../../../link/infer/names.ts";
import { type Frame, type Meaning, UNKNOWN } from "../../../link/infer/values.ts";
import type { Definition } from "../../../link/model.ts";
import type { Workspace } from "../../../link/workspace.ts";
import { isSingleton, singletonOf, TOP_LEVEL, typeNameOf } from "../keys.ts";
import { library } from "../library.ts";
import { ancestorsOf, hasManyIncluders, includersOf, isUnseen } from "./ancestors.ts";
import { meaningsOf } from "./constants.ts";
import { definitionsNamed, membersIn } from "./holders.ts";

/** More namesakes than this are not searched for the subclasses among them. */
const MAX_NAMESAKES = 200;
/** What every object inherits, where the workspace reopens it. */
const CORE = ["Object", "Kernel"];

const isWrittenWithDef = ({ definition }: Binding): boolean => /\bdef /.test(definition?.signature ?? "");

/** The methods of the first holder that has any. A `def` takes the place of what a macro made. */
function firstAmong(workspace: Workspace, holders: string[], name: string): Binding[] {
  for (const holder of holders) {
    const bindings = membersIn(workspace, holder, name);
    if (bindings.length > 0) return bindings.some(isWrittenWithDef) ? bindings.filter(isWrittenWithDef) : bindings;
  }
  return [];
}

export function inheritedMethods(workspace: Workspace, holder: string, name: string): Binding[] {
  const core = isSingleton(holder) ? ["Class", "Module", ...CORE] : CORE;
  return firstAmong(workspace, [...ancestorsOf(workspace, holder), ...core], name);
}

export const hasUnseenAncestor = (workspace: Workspace, holder: string): boolean =>
  ancestorsOf(workspace, holder).some(isUnseen);

/** A method that a holder lacks may be supplied by its subclasses, or by the classes that include or extend it. */
export function methodsOfDescendants(workspace: Workspace, holder: string, name: string): readonly Meaning[] {
  if (definitionsNamed(workspace, name).size === 0) return [];
  const includers = includersOf(workspace, holder);
  const ofIncluders = includers.map((includer) => inheritedMethods(workspace, includer, name));
  const isCommon = library.commonMethods.has(name);
  const ofSubclasses = isCommon ? [] : methodsOfSubclasses(workspace, holder, name);
  const found = meaningsOf([...new Set([...ofIncluders.flat(), ...ofSubclasses])]);
  const mayBeOthers =
    isCommon ||
    hasManyIncluders(includers) ||
    hasUnseenAncestor(workspace, holder) ||
    ofIncluders.some(({ length }) => length === 0);
  return found.length > 0 && mayBeOthers ? [...found, ...UNKNOWN] : found;
}

function methodsOfSubclasses(workspace: Workspace, holder: string, name: string): Binding[] {
  const owners = [...definitionsNamed(workspace, name).keys()].map((each) => each.slice(0, -name.length - 1));
  if (owners.length > MAX_NAMESAKES) return [];
  const subclasses = owners
    .flatMap((owner) => [owner, singletonOf(owner)])
    .filter((each) => ancestorsOf(workspace, each).includes(holder));
  return subclasses.flatMap((subclass) => membersIn(workspace, subclass, name));
}

/** What `super` reaches. From a module, that depends on each of its includers. */
export function nextMethods(workspace: Workspace, holder: string, name: string): Binding[] {
  const nextIn = (includer: string): Binding[] => {
    const ancestors = ancestorsOf(workspace, includer);
    return ancestors.includes(holder)
      ? firstAmong(workspace, ancestors.slice(ancestors.indexOf(holder) + 1), name)
      : [];
  };
  return [...new Set([holder, ...includersOf(workspace, holder)].flatMap(nextIn))];
}

export function overridden(method: Definition, workspace: Workspace): Definition[] {
  const { name, qualifiedName } = method;
  const owner = qualifiedName.slice(0, -name.length - 1);
  const holders = [owner, singletonOf(owner)].filter((holder) =>
    membersIn(workspace, holder, name).some(({ definition }) => definition === method),
  );
  const above = holders.flatMap((holder) => {
    const ancestors = ancestorsOf(workspace, holder);
    return ancestors.slice(ancestors.indexOf(holder) + 1);
  });
  const inherited = above
    .flatMap((holder) => membersIn(workspace, holder, name))
    .flatMap(({ definition }) => definition ?? []);
  return [...new Set(inherited)].filter((each) => each !== method);
}

/** Every ancestor's assignments go to the same variable. A mixin may also use those of its includers. */
export function fieldsOf(workspace: Workspace, holder: string, name: string): Binding[] {
  const within = (each: string): Binding[] =>
    ancestorsOf(workspace, each).flatMap((ancestor) => membersIn(workspace, ancestor, name));
  const own = within(name.startsWith("@@") ? typeNameOf(holder) : holder);
  return own.length > 0 ? own : [...new Set(includersOf(workspace, holder).flatMap(within))];
}

/** A top-level method can be called from anywhere once its file is loaded, but two scripts may each have their own. */
export function topLevelMethods(
  { workspace, scope: { file } }: Frame,
  name: string,
  mayBeInherited: boolean,
): readonly Meaning[] {
  const all = firstAmong(workspace, ancestorsOf(workspace, TOP_LEVEL), name);
  if (all.length === 0) return [];
  const own = all.filter((each) => each.file === file);
  if (own.length > 0) return meaningsOf(own);
  const modules = file.facts.imports.map((specifier) => resolveImport(workspace, file, specifier));
  const required = all.filter((each) =>
    modules.some((module) => typeof module === "object" && module.paths.includes(each.file.path)),
  );
  if (required.length > 0) return meaningsOf(required);
  const isSure = all.length === 1 && !mayBeInherited && !library.commonMethods.has(name);
  return isSure ? meaningsOf(all) : UNKNOWN;
}
