/** C#: types belong to the namespace that they declare, wherever their files lie. */
import type { Scope } from "../../link/code.ts";
import type { SourceFile } from "../../link/file.ts";
import { namespaceNamed } from "../../link/infer/namespaces.ts";
import type { Frame } from "../../link/infer/values.ts";
import type { Definition } from "../../link/model.ts";
import type { Resolution, Rules } from "../../link/rules.ts";
import type { Workspace } from "../../link/workspace.ts";
import type { ParsedFacts } from "../../read/facts.ts";
import { CONSTRUCTOR, GLOBAL, INDEXER, INFERRED_TYPE } from "./keys.ts";
import { library, OBJECT_METHODS, OTHER_GLOBALS } from "./library.ts";
import { memberOf } from "./linking/access.ts";
import { fitOf } from "./linking/conversions.ts";
import { lookUp } from "./linking/lookup.ts";
import { isAbstract, overriddenAmong, restrictionOf } from "./linking/modifiers.ts";
import { breakTie, isApplicable, outranks } from "./linking/overloads.ts";
import { isWithinReach, visibleAmong } from "./linking/projects.ts";
import { libraryResult, unboundReceiver } from "./linking/standard.ts";
import { distanceTo, namespacesSeen } from "./linking/usings.ts";

/** A specifier is a namespace, or a type in one. */
function resolve(specifier: string, from: SourceFile, workspace: Workspace): Resolution {
  const name = specifier.replace(GLOBAL, "");
  const namespace = namespaceNamed(workspace, from, name);
  if (namespace) return namespace;
  const [, outer = "", type = ""] = /^(?:(.*)\.)?([^.]*)$/.exec(name) ?? [];
  const definers = workspace.definers(type).filter(({ facts }) => facts.namespaces?.includes(outer));
  if (definers.length > 0) return { paths: definers.map(({ path }) => path) };
  return /^(?:System|Microsoft)\b/.test(name) ? "foreign" : undefined;
}

/** The MVVM Toolkit makes properties of fields, and commands of methods. */
function usesToolkit({ called }: ParsedFacts): boolean {
  return / (?:ObservableProperty|RelayCommand)Attribute /.test(called);
}

function accessorsOf({ name, kind }: Definition, facts: ParsedFacts): string[] {
  const property = name.replace(/^(?:_|m_)?(.)/, (_, first: string) => first.toUpperCase());
  return kind === "field" && property !== name && usesToolkit(facts) ? [property] : [];
}

function seesExtension(extension: Scope, frame: Frame): boolean {
  return distanceTo(extension, frame) !== undefined && isWithinReach(extension, frame);
}

export const rules: Rules = {
  family: "c_sharp",
  resolve,
  importsDependOnCode: true,
  importsNamespaces: true,
  visible: "definitions",
  implicitThis: true,
  overloads: true,
  staticTypes: true,
  capitalizesFunctions: true,
  lookUp,
  namespacesSeen,
  memberOf,
  visibleAmong,
  seesExtension,
  isApplicable,
  fitOf,
  outranks,
  overriddenAmong,
  breakTie,
  libraryResult,
  unboundReceiver,
  ambientModule: (name) => (name === "System" || name === "Microsoft" ? "foreign" : undefined),
  mayBeGlobal: (name) => OTHER_GLOBALS.has(name),
  isAbstract,
  mayGenerate: (_name, { facts }) => usesToolkit(facts),
  accessorsOf,
  maySupply: ({ name }) => OBJECT_METHODS.has(name),
  restrictionOf,
  protocol: {
    nothing: "null",
    topType: "object",
    delegate: CONSTRUCTOR,
    inferredType: INFERRED_TYPE,
    index: [INDEXER],
    iterate: ["GetEnumerator", "GetAsyncEnumerator"],
  },
  library,
};
