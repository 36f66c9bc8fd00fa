/** PHP ignores the letter case of a function's, a method's and a class's name. */
import type { Definition } from "../../link/model.ts";
import type { NameIndex } from "../../link/name-index.ts";
import type { Workspace } from "../../link/workspace.ts";
import { callsOfScope } from "./eloquent.ts";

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

/** The names that a call of this definition may have besides its own. */
export function otherNames(definition: Definition, workspace: Workspace): string[] {
  const { name } = definition;
  if (!ignoresCase(definition)) return [];
  return [...otherSpellings(workspace, workspace.calling, name), ...callsOfScope(name)];
}
