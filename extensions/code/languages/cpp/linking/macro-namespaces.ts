/**
 * A macro such as `LIB_BEGIN_NAMESPACE` opens a namespace that no reader sees. So wherever some macro opens `lib`,
 * `lib::detail` and `detail` count as one namespace.
 */
import { namespacesAround } from "../../../link/infer/namespaces.ts";
import type { Workspace } from "../../../link/workspace.ts";
import { OPENED_BY_MACRO } from "../forms.ts";

function openedByMacros(workspace: Workspace): ReadonlySet<string> {
  return workspace.answers.get("opened by macros", "", () => {
    const imports = [...workspace.files.values()].flatMap(({ facts }) => facts.imports);
    const opened = imports.filter((each) => each.startsWith(OPENED_BY_MACRO));
    return new Set(opened.map((each) => each.slice(OPENED_BY_MACRO.length)));
  });
}

/** A dotted name without the namespaces that macros open. */
export function withoutMacroNamespaces(workspace: Workspace, name: string): string {
  const opened = openedByMacros(workspace);
  const parts = opened.size > 0 ? name.split(".") : [name];
  return parts.filter((part) => !opened.has(part)).join(".");
}

/** The written namespaces that count as this one. */
export function equivalentNamespaces(workspace: Workspace, namespace: string): string[] {
  if (openedByMacros(workspace).size === 0) return [];
  const groups = workspace.answers.get("namespaces alike", "", () => {
    const written = [...workspace.files.values()].flatMap(({ facts }) => facts.namespaces ?? []);
    return Map.groupBy(new Set(written.flatMap(namespacesAround)), (each) => withoutMacroNamespaces(workspace, each));
  });
  return groups.get(withoutMacroNamespaces(workspace, namespace)) ?? [];
}
