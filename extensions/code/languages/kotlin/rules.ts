/** Kotlin: it shares Java's packages, and each can use what the other declares. */
import type { Scope } from "../../link/code.ts";
import { namespaceOf } from "../../link/infer/namespaces.ts";
import type { Frame } from "../../link/infer/values.ts";
import type { Definition } from "../../link/model.ts";
import type { Rules } from "../../link/rules.ts";
import type { Workspace } from "../../link/workspace.ts";
import { CONSTRUCTOR } from "../jvm/keys.ts";
import { FAMILY } from "../jvm/packages.ts";
import { accessorsFor, hasLanguage } from "../jvm/properties.ts";
import { memberOf } from "./access.ts";
import { scopeBehind, topLevels } from "./levels.ts";
import { ANY_METHODS, library, OTHER_GLOBALS } from "./library.ts";
import { lookUp } from "./lookup.ts";
import { isAbstract, isDeclaration, restrictionOf, twinsOf } from "./modifiers.ts";
import { breakTie, fitOf, isApplicable, isSameFunction } from "./overloads.ts";
import { packageNamed, resolve } from "./packages.ts";
import { alsoSearched } from "./receivers.ts";

function seesExtension(extension: Scope, frame: Frame): boolean {
  const levels = topLevels(extension.definition?.name ?? "", "call", frame);
  return levels.flat().some((each) => scopeBehind(each) === extension);
}

/** The file's own package, and those that it imports whole. */
function namespacesSeen({ scope }: Frame): string[] {
  const starred = scope.file.facts.imports.filter((specifier) => specifier.endsWith(".*"));
  return [namespaceOf(scope), ...starred.map((specifier) => specifier.slice(0, -2))];
}

function accessorsOf({ name, kind }: Definition): string[] {
  return kind === "field" || kind === "variable" ? accessorsFor(name) : [];
}

function namesAbroad(definition: Definition, workspace: Workspace): string[] {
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
  isApplicable,
  fitOf,
  breakTie,
  isSameFunction,
  twinsOf,
  isDeclaration,
  namesAbroad,
  accessorsOf,
  ambientModule: (name, from, workspace) =>
    packageNamed(name, from, workspace) ?? (/^(?:kotlinx?|javax?)$/.test(name) ? "foreign" : undefined),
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
