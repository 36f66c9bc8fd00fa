/** What a package offers to a file, and where an import leads. */

import { words } from "../../../../text.ts";
import type { Binding } from "../../../link/code.ts";
import type { SourceFile } from "../../../link/file.ts";
import type { Meaning, Use } from "../../../link/infer/values.ts";
import type { Module, Resolution } from "../../../link/rules.ts";
import type { Workspace } from "../../../link/workspace.ts";
import { definedAtTop, filesDefining, hasPackage, packages } from "../../jvm/packages.ts";
import { hasModifier } from "./modifiers.ts";

/** The platforms' root packages. They count as a library's even if the project puts a file of its own in one. */
export const PLATFORMS = words("android androidx java javax kotlin kotlinx");

export function servesUse({ kind, definition }: Binding, use: Use): boolean {
  if (use === "type") return kind === "type" || kind === "both";
  const isFunction = definition?.kind === "function" || definition?.kind === "method";
  return kind !== "type" && (use === "call" || !isFunction);
}

export function packageMember(
  workspace: Workspace,
  from: SourceFile,
  inPackage: string,
  name: string,
  use: Use,
): Meaning[] {
  const visible = filesDefining(workspace, inPackage, name)
    .flatMap((file) => definedAtTop(file, name))
    .filter(
      (binding) =>
        servesUse(binding, use) && (binding.file.path === from.path || !hasModifier(binding.definition, "private")),
    );
  return closestToFile(visible, from, workspace).map((binding) => ({ binding, env: undefined }));
}

/** Modules and source sets may each define the same thing. A file means the one whose path shares most with its own. */
function closestToFile(bindings: Binding[], from: SourceFile, workspace: Workspace): Binding[] {
  if (bindings.length < 2) return bindings;
  const folders = from.path.split("/");
  const closeness = ({ file, definition }: Binding): number => {
    const differsAt = file.path.split("/").findIndex((name, at) => name !== folders[at]);
    const sharedSegments = differsAt < 0 ? folders.length : differsAt;
    // Among equally close ones, an `expect` declaration comes before its `actual` ones.
    return sharedSegments + (hasModifier(definition, "expect") ? 0.5 : 0);
  };
  const duplicates = Map.groupBy(bindings, ({ definition }) => {
    const isType = definition?.kind !== "function" && definition?.kind !== "variable";
    return isType ? "type" : `${definition.kind} ${workspace.scopeOf(definition)?.row.parameters}`;
  });
  return [...duplicates.values()].flatMap((group) => {
    const best = Math.max(...group.map(closeness));
    return group.filter((each) => closeness(each) === best);
  });
}

export function packageNamed(name: string, from: SourceFile, workspace: Workspace): Module | undefined {
  if (!hasPackage(workspace, name)) return undefined;
  const member = (inner: string, use: Use): Meaning[] => {
    const found = packageMember(workspace, from, name, inner, use);
    const module = found.length > 0 || use === "call" ? undefined : packageNamed(`${name}.${inner}`, from, workspace);
    return module ? [{ kind: "module", module }] : found;
  };
  return { paths: packages(workspace).get(name) ?? [], member };
}

/** A specifier is a package, and then `*` or one of its top-level names. */
export function resolve(specifier: string, from: SourceFile, workspace: Workspace): Resolution {
  const [, inPackage = "", name = ""] = /^(?:(.*)\.)?([^.]*)$/.exec(specifier) ?? [];
  const whole = packages(workspace).has(inPackage) ? packageNamed(inPackage, from, workspace) : undefined;
  if (!whole) return isLibrary(specifier, workspace) ? "foreign" : undefined;
  if (name === "*") return whole;
  return {
    ...whole,
    // A getter, because a definition may move to another file while the resolution stays cached.
    get paths() {
      const definers = filesDefining(workspace, inPackage, name);
      return definers.length > 0 ? definers.map(({ path }) => path) : whole.paths;
    },
  };
}

/** Whether the workspace has no package under the same root, such as `okio` or `com.google`. */
function isLibrary(specifier: string, workspace: Workspace): boolean {
  const [owner = ""] = /^(?:[a-z]{2,3}\.)?[^.]+/.exec(specifier) ?? [];
  return PLATFORMS.has(owner) || !hasPackage(workspace, owner);
}
