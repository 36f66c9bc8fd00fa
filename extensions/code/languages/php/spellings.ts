/** PHP ignores the letter case of a function's, a method's and a class's name. */
import type { Definition } from "../../link/model.ts";
import type { NameIndex } from "../../link/name-index.ts";
import type { Workspace } from "../../link/workspace.ts";

/** The other ways in which an index spells a name. */
export function otherSpellings(workspace: Workspace, index: NameIndex, name: string): string[] {
  const byLowerCase = workspace.answers.get("spellings", index, () =>
    Map.groupBy(index.names(), (each) => each.toLowerCase()),
  );
  return byLowerCase.get(name.toLowerCase())?.filter((each) => each !== name) ?? [];
}

export function ignoresCase({ kind }: Definition): boolean {
  return kind !== "field" && kind !== "enum member" && kind !== "variable";
}

/** Eloquent calls `scopeActive` as `active`. */
export function scopeNamed(name: string): string {
  return `scope${name.charAt(0).toUpperCase()}${name.slice(1)}`;
}

/** The names that a call of this definition may have besides its own. */
export function otherNames(definition: Definition, workspace: Workspace): string[] {
  const { name } = definition;
  if (!ignoresCase(definition)) return [];
  const [, first, rest] = /^scope(\p{Lu})(.*)/u.exec(name) ?? [];
  return [...otherSpellings(workspace, workspace.calling, name), ...(first ? [first.toLowerCase() + rest] : [])];
}
