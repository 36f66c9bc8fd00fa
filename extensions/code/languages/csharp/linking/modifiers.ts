/** What the words at the start of a definition's signature say about it. */
import type { Definition } from "../../../link/model.ts";
import type { Restriction } from "../../../link/rules.ts";
import type { Workspace } from "../../../link/workspace.ts";

export function hasModifier({ signature }: Definition, ...words: string[]): boolean {
  const written = /^(?:[a-z]+ )*/.exec(signature)?.[0].split(" ") ?? [];
  return words.some((word) => written.includes(word));
}

/** A method of an interface is abstract without the word, unless it has a body. */
export function isAbstract(definition: Definition, workspace: Workspace): boolean {
  if (definition.owner?.kind !== "interface") return hasModifier(definition, "abstract");
  return workspace.scopeOf(definition)?.row.traits?.includes("signature") === true;
}

/** Without the word `override`, a method only hides that of a base class. */
export function overriddenAmong(inherited: Definition[], method: Definition): Definition[] {
  return hasModifier(method, "override") ? inherited : inherited.filter(({ owner }) => owner?.kind === "interface");
}

/**
 * A member without an access modifier is private, unless it is in an interface or an enum, or is a record's parameter.
 */
export function isPrivate(definition: Definition): boolean {
  const { owner, kind, signature } = definition;
  if (hasModifier(definition, "public", "internal", "protected")) return false;
  if (hasModifier(definition, "private")) return true;
  const isRecordProperty = kind === "field" && owner?.signature.includes(signature) === true;
  return (owner?.kind === "class" || owner?.kind === "struct") && !isRecordProperty;
}

/** Whether a member names its interface, as in `void IDisposable.Dispose()`. */
export function isExplicitImplementation({ signature, name }: Definition): boolean {
  const withoutTypeParameters = signature.replace(/<[^.()]*>(?= ?\()/, "");
  return withoutTypeParameters.includes(`.${name}(`) || withoutTypeParameters.includes(`.${name} (`);
}

/** What `internal` hides depends on the build's settings, so it counts as public. */
export function restrictionOf(definition: Definition): Restriction {
  const isStatic = hasModifier(definition, "static", "const");
  const allows = (path: string): boolean => path === definition.path;
  if (isPrivate(definition)) return { level: 2, isStatic, allows };
  const isProtected = hasModifier(definition, "protected") && !hasModifier(definition, "internal");
  return isProtected ? { level: 1, isStatic, allows } : { level: 0, isStatic };
}
