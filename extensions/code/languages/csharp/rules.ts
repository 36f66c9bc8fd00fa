/** C#: types belong to the namespace that they declare, wherever their files lie. */
import type { Scope } from "../../link/code.ts";
import type { SourceFile } from "../../link/file.ts";
import { namespaceNamed } from "../../link/infer/namespaces.ts";
import type { Frame } from "../../link/infer/values.ts";
import type { Definition } from "../../link/model.ts";
import type { Resolution, Restriction, Rules } from "../../link/rules.ts";
import type { Workspace } from "../../link/workspace.ts";
import { memberOf } from "./access.ts";
import { CONSTRUCTOR, GLOBAL, INDEXER } from "./keys.ts";
import { library, OBJECT_METHODS, OTHER_GLOBALS } from "./library.ts";
import { distanceTo, lookUp } from "./lookup.ts";
import { breakTie, fitOf, isApplicable } from "./overloads.ts";
import { isWithinReach, visibleAmong } from "./projects.ts";
import { libraryResult, unboundReceiver } from "./standard.ts";

/** A specifier is a namespace, or a type in one. */
function resolve(specifier: string, from: SourceFile, workspace: Workspace): Resolution {
  const name = specifier.replace(GLOBAL, "");
  const namespace = namespaceNamed(workspace, from, name);
  if (namespace) return namespace;
  const [, outer = "", type = ""] = /^(?:(.*)\.)?([^.]*)$/.exec(name) ?? [];
  const homes = workspace.definers(type).filter(({ facts }) => facts.namespaces?.includes(outer));
  if (homes.length > 0) return { paths: homes.map(({ path }) => path) };
  return /^(?:System|Microsoft)\b/.test(name) ? "foreign" : undefined;
}

function hasModifier({ signature }: Definition, word: string): boolean {
  return new RegExp(`^(?:[a-z]+ )*${word} `).test(signature);
}

/** A method of an interface that has a body is signed up to that, and one that has none ends with its declaration. */
function isAbstract(definition: Definition): boolean {
  const isOfInterface = definition.owner?.kind === "interface" && !hasModifier(definition, "static");
  return hasModifier(definition, "abstract") || (isOfInterface && !definition.signature.includes("=>"));
}

/** Without a word, a member is private, unless it is an interface's or an enum's. */
function restrictionOf(definition: Definition): Restriction {
  const { owner, path, kind } = definition;
  const has = (word: string): boolean => hasModifier(definition, word);
  const isStatic = has("static") || has("const");
  if (has("protected")) return { level: 2, isStatic, allows: (other) => other === path };
  const isOpenByDefault = !owner || owner.kind === "interface" || kind === "enum member" || kind === "function";
  const isRecordProperty = kind === "field" && owner?.signature.includes(definition.signature) === true;
  const isPrivate = has("private") || !(has("public") || has("internal") || isOpenByDefault || isRecordProperty);
  // Whether `internal` hides anything depends on the project files.
  return isPrivate ? { level: 3, isStatic, allows: (other) => other === path } : { level: 0, isStatic };
}

/** Source generators and XAML can add to any partial type. */
function mayGenerate(_name: string, { facts }: SourceFile): boolean {
  return facts.definitions.some(([, , , , , , signature]) => /\bpartial (?:class|record|struct)/.test(signature));
}

function seesExtension(extension: Scope, frame: Frame): boolean {
  return distanceTo(extension, frame) !== undefined && isWithinReach(extension, frame);
}

export const rules: Rules = {
  family: "c_sharp",
  resolve,
  visible: "definitions",
  implicitThis: true,
  overloads: true,
  staticTypes: true,
  capitalizesFunctions: true,
  lookUp,
  memberOf,
  visibleAmong,
  seesExtension,
  isApplicable,
  fitOf,
  breakTie,
  libraryResult,
  unboundReceiver,
  ambientModule: (name) => (name === "System" || name === "Microsoft" ? "foreign" : undefined),
  mayBeGlobal: (name) => OTHER_GLOBALS.has(name),
  isAbstract,
  mayGenerate,
  maySupply: ({ name }) => OBJECT_METHODS.has(name),
  restrictionOf,
  protocol: {
    nothing: "null",
    topType: "object",
    delegate: CONSTRUCTOR,
    index: [INDEXER],
    iterate: ["GetEnumerator", "GetAsyncEnumerator"],
  },
  library,
};
