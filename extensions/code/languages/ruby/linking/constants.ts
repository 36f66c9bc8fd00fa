/** A constant is looked up in the modules around it, then in the ancestors of the innermost, then at the top level. */
import type { Binding, Scope } from "../../../link/code.ts";
import { type Frame, type Meaning, UNKNOWN, type Use, type Value } from "../../../link/infer/values.ts";
import type { Workspace } from "../../../link/workspace.ts";
import { DEFINITION } from "../../../read/facts.ts";
import { isConstantName, qualified, TOP_LEVEL } from "../keys.ts";
import { ancestorsOf, superclassOf } from "./ancestors.ts";
import { definitionsNamed, FAMILY, holderAt, membersIn, partsOf } from "./holders.ts";

export const meaningsOf = (bindings: Binding[]): Meaning[] => bindings.map((binding) => ({ binding, env: undefined }));

/** The classes and modules around a place, innermost first. A block that makes a class is none of them. */
function nestingAt(start: Scope | undefined): string[] {
  const nesting: string[] = [];
  for (let scope = start; scope; scope = scope.parent) {
    if (/^(?:class|module) /.test(scope.definition?.signature ?? "")) nesting.push(holderAt(scope));
  }
  return nesting;
}

/** The holders in which a plain constant is sought, in order. Ancestors are worked out only if it comes to them. */
export function* holdersSeenFrom(workspace: Workspace, scope: Scope | undefined): Iterable<string> {
  const nesting = nestingAt(scope);
  yield* nesting;
  if (nesting[0]) yield* holdersWithin(workspace, nesting[0]);
  yield* ancestorsOf(workspace, TOP_LEVEL);
}

/** While a class's own mixins are being looked up, it has no ancestors yet but those of its superclass. */
export function* holdersWithin(workspace: Workspace, holder: string): Iterable<string> {
  yield holder;
  yield* ancestorsOf(workspace, holder);
  const superclass = superclassOf(workspace, holder);
  if (superclass) yield* ancestorsOf(workspace, superclass);
}

/** The constant in the first holder that has it. In `class Page < Page`, `except` is the class being defined. */
export function constantAmong(
  workspace: Workspace,
  holders: () => Iterable<string>,
  name: string,
  except?: string,
): Meaning[] {
  if (definitionsNamed(workspace, name).size > 0) {
    for (const holder of holders()) {
      const bindings = qualified(holder, name) === except ? [] : membersIn(workspace, holder, name);
      if (bindings.length > 0) return meaningsOf(bindings);
    }
    const misplaced = except ? [] : [...holders()].flatMap((holder) => misplacedIn(workspace, holder, name));
    if (misplaced.length > 0) return meaningsOf(misplaced);
  }
  const implicit = implicitModules(workspace).get(name);
  const holder = implicit && [...holders()].find((each) => implicit.has(qualified(each, name)));
  return holder === undefined ? [] : [namespace(workspace, qualified(holder, name))];
}

/**
 * A file that has `class Admin::Page` inside `module Shop` is read as `Shop.Admin.Page`. Where no `Shop.Admin` is
 * written but an `Admin` further out is, the class belongs to that.
 */
function misplacedIn(workspace: Workspace, holder: string, name: string): Binding[] {
  const lastPart = (path: string): string => path.slice(path.lastIndexOf(".") + 1);
  if (partsOf(workspace, holder).length === 0) return [];
  const around = holder.slice(0, -lastPart(holder).length);
  return [...definitionsNamed(workspace, name).keys()].flatMap((fullName) => {
    const assumed = fullName.slice(0, -name.length - 1);
    const isFurtherIn = assumed.startsWith(around) && lastPart(assumed) === lastPart(holder);
    const isInModule = partsOf(workspace, fullName).some(({ owner }) => owner !== undefined);
    const isMisplaced = isFurtherIn && isInModule && partsOf(workspace, assumed).length === 0;
    return isMisplaced ? membersIn(workspace, assumed, name) : [];
  });
}

/**
 * The modules that are only named in a header such as `class Admin::Page`, by their last names. An autoloader makes
 * them from folders.
 */
function implicitModules(workspace: Workspace): ReadonlyMap<string, Set<string>> {
  return workspace.answers.get("ruby implicit modules", "", () => {
    const modules = new Map<string, Set<string>>();
    for (const { rules, facts } of workspace.files.values()) {
      if (rules.family !== FAMILY) continue;
      for (const row of facts.definitions) {
        const [, kind] = row;
        const qualifier = row[DEFINITION.qualifier];
        const names = qualifier && (kind === "class" || kind === "module") ? qualifier.split(".") : [];
        for (const [index, name] of names.entries()) {
          modules.set(name, (modules.get(name) ?? new Set<string>()).add(names.slice(0, index + 1).join(".")));
        }
      }
    }
    return modules;
  });
}

/** The full name of each value that `namespace` has made. */
export const namespaceNames = new WeakMap<object, string>();

/** A holder of constants that has no definition. */
export function namespace(workspace: Workspace, holder: string): Value {
  const member = (name: string, use: Use): readonly Meaning[] => {
    if (!isConstantName(name)) return [];
    const found = constantAmong(workspace, () => [holder], name);
    return found.length > 0 ? found : externalConstant(workspace, name, use);
  };
  const module = { paths: [], member };
  namespaceNames.set(module, holder);
  return { kind: "module", module };
}

/**
 * A constant that was not found is a gem's. If the workspace has one of that name elsewhere, it may also be that, so
 * calls on it stay unresolved.
 */
export function externalConstant(workspace: Workspace, name: string, use: Use): readonly Meaning[] {
  if (use === "call") return [];
  const foreign: Value = { kind: "foreign", what: "name", name };
  return definitionsNamed(workspace, name).size > 0 ? [foreign, ...UNKNOWN] : [foreign];
}

export function constantAt({ workspace, scope }: Frame, name: string): Meaning[] {
  return constantAmong(workspace, () => holdersSeenFrom(workspace, scope), name);
}

/** Looks up a name in the head of the innermost class. */
export function constantOutside({ workspace, scope }: Frame, name: string): Meaning[] {
  let head: Scope | undefined = scope;
  while (head && head.row.kind !== "class") head = head.parent;
  const except = head?.definition?.qualifiedName;
  return constantAmong(
    workspace,
    () => holdersSeenFrom(workspace, head?.definition ? head.parent : scope),
    name,
    except,
  );
}

/** Rails looks for an association's class along the full name of its model, however the source is nested. */
export function inferredConstant({ workspace, scope }: Frame, name: string): Meaning[] {
  const names = holderAt(scope).split(".");
  const holders = [...names.map((_, index) => names.slice(0, names.length - index).join(".")), TOP_LEVEL];
  return constantAmong(workspace, () => holders, name);
}
