/** Which frameworks a workspace uses. Without one, nothing in it is run. */
import type { Workspace } from "../link/workspace.ts";
import type { Framework } from "./framework.ts";

export function isUsed(workspace: Workspace, framework: Framework): boolean {
  return workspace.answers.get("uses a framework", framework, () => {
    const isImported = specifiersIn(workspace).some((specifier) => framework.packages.test(specifier));
    return isImported || (framework.isPresent?.(workspace) ?? false);
  });
}

function specifiersIn({ answers, files }: Workspace): string[] {
  return answers.get("specifiers", "", () => {
    const specifiers = new Set<string>();
    for (const { facts } of files.values()) if (facts.sketch) for (const each of facts.imports) specifiers.add(each);
    return [...specifiers];
  });
}
