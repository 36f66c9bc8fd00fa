/** PHP: a class or a function belongs to the namespace that it declares, wherever its file lies. */
import { posix } from "node:path";
import type { Binding, Scope } from "../../link/code.ts";
import type { SourceFile } from "../../link/file.ts";
import { namespaceNamed, namespaceOf } from "../../link/infer/namespaces.ts";
import type { Definition } from "../../link/model.ts";
import type { LostNameSource, Resolution, Restriction, Rules } from "../../link/rules.ts";
import { foldersAround, type Workspace } from "../../link/workspace.ts";
import { callsOfScope } from "./eloquent.ts";
import { FRAMEWORK_METHODS, library, OTHER_GLOBALS } from "./library.ts";
import { libraryResult, lookUp, memberOf } from "./lookup.ts";
import { otherNames } from "./spellings.ts";

/** A specifier is the path of an included file, or a full name. Autoloaders expect a file named after the latter. */
function resolve(specifier: string, from: SourceFile, workspace: Workspace): Resolution {
  if (specifier.startsWith("./")) {
    const path = foldersAround(from.path)
      .map((folder) => posix.join(folder, specifier))
      .find((each) => workspace.files.has(each));
    return path === undefined ? undefined : { paths: [path] };
  }
  const segments = specifier.split("\\");
  const namespace = namespaceNamed(workspace, from, segments.slice(0, -1).join("."));
  if (!namespace) return namespaceNamed(workspace, from, segments[0] ?? "") ? undefined : "foreign";
  return { ...namespace, paths: namespace.paths.filter((path) => posix.parse(path).name === segments.at(-1)) };
}

/**
 * A file means its own definition of a name, because two scripts that declare one helper are seldom loaded together.
 */
function visibleAmong<T extends Binding | Scope>(namesakes: T[], from: SourceFile): T[] {
  const own = namesakes.filter(({ file }) => file.path === from.path);
  return own.length > 0 ? own : namesakes;
}

function isAbstract({ kind, signature, owner }: Definition): boolean {
  return (kind === "method" && owner?.kind === "interface") || /\babstract /.test(signature);
}

/** A trait's private members belong to each class that uses it, so they are not confined to their file. */
function restrictionOf({ signature, path, owner }: Definition): Restriction {
  const modifiers = signature.split(/\bfunction\b|[($=]/, 1)[0] ?? "";
  const isStatic = /\bstatic\b/.test(modifiers);
  const isConfinedToFile = /\bprivate /.test(modifiers) && owner?.kind !== "trait";
  if (isConfinedToFile) return { level: 2, isStatic, allows: (other) => other === path };
  return { level: /\b(?:protected|private) /.test(modifiers) ? 1 : 0, isStatic };
}

/** A library's base class has defaults for the properties that configure it, and a model makes up those that it lacks. */
function maySupply({ name, lost, hasUnseenBase }: LostNameSource): boolean {
  const isSetting = lost?.kind === "field" && !/\b(?:private|const) /.test(lost.signature);
  return hasUnseenBase && (isSetting || FRAMEWORK_METHODS.has(name));
}

export const rules: Rules = {
  family: "php",
  resolve,
  visible: "definitions",
  staticTypes: true,
  librariesGiveOurs: true,
  isDuckTyped: () => true,
  lookUp,
  namespacesSeen: ({ scope }) => [namespaceOf(scope), ""],
  memberOf,
  visibleAmong,
  libraryResult,
  otherNamesOf: otherNames,
  mayBeGlobal: (name) => OTHER_GLOBALS.has(name),
  accessorsOf: ({ name, kind }) => (kind === "method" ? callsOfScope(name) : []),
  maySupply,
  isAbstract,
  restrictionOf,
  protocol: {
    nothing: "null",
    construct: "__construct",
    call: "__invoke",
    fallback: "__call",
    index: ["offsetGet"],
    iterate: ["getIterator"],
    next: ["current"],
  },
  library,
};
