/** What is a property to Kotlin is a getter and a setter to Java. */

import { Binding } from "../../link/code.ts";
import { type Bound, isBound, type Meaning } from "../../link/infer/values.ts";
import type { Definition } from "../../link/model.ts";
import type { Workspace } from "../../link/workspace.ts";
import type { Expression } from "../../read/facts.ts";
import { FUNCTION } from "./keys.ts";
import { capitalized, isKotlin } from "./packages.ts";

export function accessorsFor(property: string): [getter: string, setter: string] {
  if (/^is\p{Lu}/u.test(property)) return [property, `set${property.slice(2)}`];
  return [`get${capitalized(property)}`, `set${capitalized(property)}`];
}

/** The properties that a method of this name may be an accessor of. */
export function propertiesFor(accessor: string): string[] {
  const [, verb, rest = ""] = /^(get|set|is)(\p{Lu}.*)/u.exec(accessor) ?? [];
  if (!verb) return [];
  if (verb === "is") return [accessor];
  const names = [rest.charAt(0).toLowerCase() + rest.slice(1), rest];
  return verb === "set" ? [...names, `is${rest}`] : names;
}

/** Whether any file is written in this language. If none is, names need not be searched for in its spelling. */
export function hasLanguage(workspace: Workspace, language: string): boolean {
  return workspace.grouped("languages", ({ facts }) => facts.language).has(language);
}

/** A binding of the same definition, with the value that it has in the other language. */
function redeclared({ binding, env }: Bound, value: Expression): Bound {
  const { scope, file, at, after, field, definition } = binding;
  const index = file.definitions.indexOf((field ?? definition) as Definition);
  return { binding: new Binding(scope, [0, "", "declared", value, at, after, index]), env };
}

/** Kotlin's properties among `meanings`, as methods that give their value. */
export function asAccessors(meanings: readonly Meaning[]): Meaning[] {
  return meanings
    .filter(isBound)
    .filter(({ binding }) => isKotlin(binding.file) && binding.kind === "declared")
    .map((each) => redeclared(each, ["is", ["<>", FUNCTION, ["typeof", each.binding.value]]]));
}

/** The nearest of Java's getters among `meanings`, as a property. */
export function asProperty(meanings: readonly Meaning[]): Meaning[] {
  const getters = meanings.filter(isBound).flatMap((each) => {
    const { file, definition } = each.binding;
    const method = definition && !isKotlin(file) ? file.scopeOf(definition)?.row : undefined;
    return method?.parameters?.length === 0 ? [redeclared(each, ["is", method.returns ?? null])] : [];
  });
  return getters.slice(0, 1);
}
