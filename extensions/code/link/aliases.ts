/** The names under which a definition may be written in other files. */
import { posix } from "node:path";
import type { SourceFile } from "./file.ts";
import { resolveImport } from "./infer/names.ts";
import { type CallSite, type Definition, isField } from "./model.ts";
import type { Workspace } from "./workspace.ts";

interface Rename {
  file: SourceFile;
  alias: string;
  specifier: string | undefined;
}

interface Aliases {
  names: ReadonlySet<string>;
  /** The imports that lead to no file, but spell the name of one whose default export the definition is. */
  guesses: Rename[];
}

function renamesOf(workspace: Workspace, name: string): Rename[] {
  return workspace.answers.get("renames", name, () =>
    workspace.renaming.filesWith(name).flatMap((file) => {
      const own = file.facts.renames.filter(([original]) => original === name);
      return own.map(([, alias, specifier]) => ({ file, alias, specifier }));
    }),
  );
}

/** A name and every alias of it, in any language. */
export function namesLike(workspace: Workspace, name: string): Set<string> {
  const names = new Set([name]);
  for (const known of names) {
    for (const { file, alias } of renamesOf(workspace, known)) {
      if (alias !== file.rules.protocol.defaultExport) names.add(alias);
    }
  }
  return names;
}

/** Too many names cost only time: every mention is linked before it counts. */
export function namesFor(workspace: Workspace, definition: Definition): Set<string> {
  return new Set([...aliasesOf(workspace, definition).names, ...otherNamesOf(workspace, definition)]);
}

function otherNamesOf(workspace: Workspace, definition: Definition): string[] {
  return workspace.files.get(definition.path)?.rules.otherNamesOf?.(definition, workspace) ?? [];
}

/** Whether its matches by name may differ from those of another definition that has the same names. */
export function hasOwnMatches(workspace: Workspace, definition: Definition): boolean {
  const home = workspace.files.get(definition.path);
  const hasAlias = home?.rules.sharesAliases && home.facts.renames.some(([original]) => original === definition.name);
  return hasAlias || isUnnamed(workspace, definition) || aliasesOf(workspace, definition).guesses.length > 0;
}

/** Whether a site bears this name, or one that its own file gives to it. */
export function usesName(workspace: Workspace, site: CallSite, name: string): boolean {
  if (site.name === name) return true;
  const renames = workspace.files.get(site.path)?.facts.renames ?? [];
  return renames.some(([original, alias]) => original === name && alias === site.name);
}

/** Whether a site of unknown target is a match by name for the definition. */
export function mayMean(workspace: Workspace, site: CallSite, definition: Definition): boolean {
  const isGuessed = ({ file, alias }: Rename): boolean => file.path === site.path && alias === site.name;
  if (aliasesOf(workspace, definition).guesses.some(isGuessed)) return true;
  const { path, name } = definition;
  if (workspace.files.get(path)?.rules.sharesAliases && usesName(workspace, { ...site, path }, name)) return true;
  if (otherNamesOf(workspace, definition).includes(site.name)) return true;
  return !isUnnamed(workspace, definition) && usesName(workspace, site, definition.name);
}

/** Whether it is a default export with no name of its own. A member may have that name like any other. */
function isUnnamed(workspace: Workspace, definition: Definition): boolean {
  const isMember = definition.kind === "method" || isField(definition);
  return !isMember && definition.name === workspace.files.get(definition.path)?.rules.protocol.defaultExport;
}

function aliasesOf(workspace: Workspace, definition: Definition): Aliases {
  return workspace.answers.get("aliases", definition, () => {
    const home = workspace.files.get(definition.path);
    const { family, protocol } = home?.rules ?? {};
    const isMemberNamedDefault = definition.name === protocol?.defaultExport && !isUnnamed(workspace, definition);
    if (isMemberNamedDefault || isFieldOfType(definition)) return { names: new Set([definition.name]), guesses: [] };
    const names = new Set<string>();
    const exporters = new Set<SourceFile>();
    const guesses: Rename[] = [];
    const pending: Rename[] = home ? [{ file: home, alias: definition.name, specifier: undefined }] : [];
    for (const { file, alias } of pending) {
      const isNew = !names.has(alias);
      names.add(alias);
      if (alias !== protocol?.defaultExport) {
        if (isNew) pending.push(...renamesOf(workspace, alias).filter((each) => each.file.rules.family === family));
      } else if (!exporters.has(file)) {
        // A default export has whatever name each importer gives it.
        exporters.add(file);
        const { certain, guessed } = importsOfDefault(workspace, file, alias);
        pending.push(...certain, ...guessed);
        if (file === home) guesses.push(...guessed);
      }
    }
    return { names, guesses };
  });
}

/** No import can rename one, unlike the property of an object that a module exports. */
function isFieldOfType({ kind, owner }: Definition): boolean {
  const isDeclared = kind === "field" || kind === "property";
  return isDeclared && owner !== undefined && owner.kind !== "variable" && owner.kind !== "field";
}

function importsOfDefault(workspace: Workspace, exporter: SourceFile, name: string) {
  const { path } = exporter;
  const [certain, guessed]: [Rename[], Rename[]] = [[], []];
  const bySpecifier = workspace.answers.get("default imports", name, () =>
    Map.groupBy(renamesOf(workspace, name), ({ specifier = "" }) => specifier),
  );
  for (const [specifier, renames] of bySpecifier) {
    if (!specifier || exporter.rules.mayLeadTo?.(specifier, [path]) === false) continue;
    const byPath = workspace.answers.get("default imports by path", renames, () =>
      Map.groupBy(renames, ({ file }) => {
        const module = resolveImport(workspace, file, specifier);
        return typeof module === "object" ? module.paths[0] : module;
      }),
    );
    certain.push(...(byPath.get(path) ?? []));
    const unresolved = byPath.get(undefined);
    if (unresolved && matchesEndOfPath(specifier, path)) guessed.push(...unresolved);
  }
  return { certain, guessed };
}

/** Whether all but the first part of a specifier, such as `@/money`, is how the path ends. */
function matchesEndOfPath(specifier: string, path: string): boolean {
  const withoutExtension = (text: string): string => text.slice(0, text.length - posix.extname(text).length);
  const ending = specifier.slice(specifier.indexOf("/"));
  if (specifier.startsWith(".") || !ending.startsWith("/")) return false;
  return [path, withoutExtension(path), posix.dirname(path)].some((each) => `/${each}`.endsWith(ending));
}
