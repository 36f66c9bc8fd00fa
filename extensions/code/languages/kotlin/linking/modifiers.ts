/** What the modifiers in a definition's signature say. */
import type { Definition } from "../../../link/model.ts";
import type { Restriction } from "../../../link/rules.ts";
import type { Workspace } from "../../../link/workspace.ts";
import { ANY_METHODS } from "../library.ts";

export function hasModifier(definition: Definition | undefined, word: string): boolean {
  const [modifiers = ""] = /^(?:(?:[a-z]+|@\S+) )*/.exec(definition?.signature ?? "") ?? [];
  return ` ${modifiers}`.includes(` ${word} `);
}

export function isObject(definition: Definition | undefined): boolean {
  return definition?.kind === "class" && /^(?:[a-z]+ )*object\b/.test(definition.signature);
}

export function isAbstract(definition: Definition, workspace: Workspace): boolean {
  const { name, kind, owner } = definition;
  if (hasModifier(definition, "abstract") || hasModifier(definition, "sealed")) return true;
  if (kind !== "method" || owner?.kind !== "interface" || ANY_METHODS.has(name)) return false;
  return workspace.scopeOf(definition)?.row.traits?.includes("signature") === true;
}

/** A module is the folder that holds `src`. */
function moduleOf(path: string): string {
  return /^(.*?)(?:^|\/)src\//.exec(path)?.[1] ?? "";
}

export function restrictionOf(definition: Definition): Restriction {
  const { path } = definition;
  if (hasModifier(definition, "private")) return { level: 3, isStatic: false, allows: (other) => other === path };
  if (hasModifier(definition, "protected")) return { level: 2, isStatic: false, allows: (other) => other === path };
  if (!hasModifier(definition, "internal")) return { level: 0, isStatic: false };
  return { level: 1, isStatic: false, allows: (other) => moduleOf(other) === moduleOf(path) };
}

function isMultiplatform(definition: Definition | undefined): boolean {
  if (!definition) return false;
  return isDeclaration(definition) || hasModifier(definition, "actual");
}

/** An `expect` declaration and its `actual` ones. */
export function counterpartsOf(definition: Definition, workspace: Workspace): Definition[] {
  if (!isMultiplatform(definition)) return [];
  const identity = (each: Definition): string => {
    const isCallable = ["function", "method", "constructor"].includes(each.kind);
    const parameters = isCallable ? workspace.scopeOf(each)?.row.parameters : "";
    return [workspace.files.get(each.path)?.facts.package, each.qualifiedName, isCallable, parameters].join(" ");
  };
  const namesakes = workspace.named(definition.name).filter((each) => each.path !== definition.path);
  return namesakes.filter((each) => isMultiplatform(each) && identity(each) === identity(definition));
}

export function isDeclaration(definition: Definition): boolean {
  return hasModifier(definition, "expect") || hasModifier(definition.owner, "expect");
}
