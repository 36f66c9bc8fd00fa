/** Kotlin: it shares Java's packages, and each can use what the other declares. */
import type { Scope } from "../../link/code.ts";
import type { SourceFile } from "../../link/file.ts";
import type { Frame } from "../../link/infer/values.ts";
import type { Definition } from "../../link/model.ts";
import type { Rules } from "../../link/rules.ts";
import type { Workspace } from "../../link/workspace.ts";
import { CONSTRUCTOR } from "../jvm/keys.ts";
import { FAMILY, namespacesSeen } from "../jvm/packages.ts";
import { accessorsFor, hasLanguage } from "../jvm/properties.ts";
import { ANY_METHODS, library, OTHER_GLOBALS } from "./library.ts";
import { memberOf } from "./linking/access.ts";
import { isImportedFromLibrary, scopeBehind, topLevels } from "./linking/levels.ts";
import { lookUp } from "./linking/lookup.ts";
import { counterpartsOf, hasModifier, isAbstract, isDeclaration, restrictionOf } from "./linking/modifiers.ts";
import { breakTie, fitOf, isApplicable, isSameFunction } from "./linking/overloads.ts";
import { PLATFORMS, packageNamed, resolve } from "./linking/packages.ts";
import { alsoSearched } from "./linking/receivers.ts";

function seesExtension(extension: Scope, frame: Frame): boolean {
  const name = extension.definition?.name ?? "";
  if (extension.row.traits?.includes("getter") || isImportedFromLibrary(name, frame)) return false;
  return topLevels(name, "call", frame).some((level) => level.some((each) => scopeBehind(each) === extension));
}

/**
 * An override whose name is unique implements a library's method, and a call of that name most likely means the
 * library's.
 */
function mayBeGuessed(method: Definition, from: SourceFile): boolean {
  return !hasModifier(method, "override") && (method.path === from.path || !hasModifier(method, "private"));
}

function accessorsOf({ name, kind }: Definition): string[] {
  return kind === "field" || kind === "variable" ? accessorsFor(name) : [];
}

function otherNamesOf(definition: Definition, workspace: Workspace): string[] {
  return hasLanguage(workspace, "java") ? accessorsOf(definition) : [];
}

export const rules: Rules = {
  family: FAMILY,
  resolve,
  visible: "definitions",
  implicitThis: true,
  overloads: true,
  staticTypes: true,
  keywordArguments: true,
  lookUp,
  memberOf,
  alsoSearched,
  namespacesSeen,
  seesExtension,
  mayBeGuessed,
  isApplicable,
  fitOf,
  breakTie,
  isSameFunction,
  counterpartsOf,
  isDeclaration,
  otherNamesOf,
  accessorsOf,
  ambientModule: (name, from, workspace) =>
    packageNamed(name, from, workspace) ?? (PLATFORMS.has(name) ? "foreign" : undefined),
  mayBeGlobal: (name) => OTHER_GLOBALS.has(name) || library.commonMethods.has(name),
  isAbstract,
  maySupply: ({ name }) => ANY_METHODS.has(name),
  restrictionOf,
  protocol: {
    nothing: "null",
    topType: "Any",
    delegate: CONSTRUCTOR,
    call: "invoke",
    index: ["get"],
    iterate: ["iterator"],
    next: ["next"],
  },
  library,
};
