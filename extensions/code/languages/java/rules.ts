/** Java: files belong to the package that they declare, wherever they lie. */
import { posix } from "node:path";
import type { SourceFile } from "../../link/file.ts";
import type { Definition } from "../../link/model.ts";
import type { LostNameSource, Module, Resolution, Restriction, Rules } from "../../link/rules.ts";
import type { Workspace } from "../../link/workspace.ts";
import type { ParsedFacts } from "../../read/facts.ts";
import {
  FAMILY,
  filesBehindFacade,
  hasPackage,
  homesOf,
  namespacesSeen,
  packageOf,
  packages,
} from "../jvm/packages.ts";
import { facadeNamed, kotlinType, memberOfKotlin, otherNamesOf } from "./kotlin.ts";
import { library, OBJECT_METHODS, OTHER_GLOBALS, REPOSITORY_METHODS } from "./library.ts";
import { fitOf, memberOf } from "./overloads.ts";

const LOMBOK_MEMBERS = /^((get|set|is|with)\p{Lu}|(<init>|builder|toBuilder|equals|hashCode|toString|log)$)/u;

function packageNamed(name: string, workspace: Workspace): Module | undefined {
  const child = (inner: string) => packageNamed(`${name}.${inner}`, workspace) ?? facadeNamed(workspace, name, inner);
  return hasPackage(workspace, name) ? { paths: packages(workspace).get(name) ?? [], child } : undefined;
}

/** A specifier is a package, or a class in one. A file of Kotlin's may have any name. */
function resolve(specifier: string, _from: SourceFile, workspace: Workspace): Resolution {
  const [, name = specifier, type] = /^(.*)\.(\P{Ll}[^.]*)$/u.exec(specifier) ?? [];
  const paths = packages(workspace).get(name);
  if (!paths) return /^javax?\./.test(specifier) ? "foreign" : undefined;
  if (!type) return { paths, child: (inner) => facadeNamed(workspace, name, inner) };
  const named = paths.filter((path) => posix.basename(path) === `${type}.java`);
  if (named.length > 0) return { paths: named };
  return {
    // A class may move to another file without a change of layout.
    get paths() {
      const homes = [...homesOf(workspace, name, type), ...filesBehindFacade(workspace, name, type)];
      return homes.length > 0 ? homes.map(({ path }) => path) : paths.filter((path) => path.endsWith(".kt"));
    },
    member: (member, use) => kotlinType(workspace, name, member, use),
  };
}

/** Every class has the methods of `Object`. */
function isAbstract({ name, kind, signature, owner }: Definition): boolean {
  if (name !== "clone" && OBJECT_METHODS.has(name)) return false;
  const isInterfaceMethod = kind === "method" && owner?.kind === "interface";
  return isInterfaceMethod ? !/\b(default|static|private) /.test(signature) : /\babstract /.test(signature);
}

function usesLombok({ imports }: ParsedFacts): boolean {
  return imports.some((each) => each.startsWith("lombok"));
}

function accessorsOf({ name, kind }: Definition, facts: ParsedFacts): string[] {
  if (kind !== "field" || !usesLombok(facts)) return [];
  const property = name.replace(/^is(?=\p{Lu})/u, "").replace(/^./, (first) => first.toUpperCase());
  return ["get", "is", "set", "with"].map((prefix) => prefix + property);
}

function maySupply({ name, lost, hasUnseenBase }: LostNameSource): boolean {
  const isOfRepository = hasUnseenBase && lost?.owner?.kind === "interface" && REPOSITORY_METHODS.has(name);
  return isOfRepository || OBJECT_METHODS.has(name);
}

/** The members of an interface are public without the word. */
function restrictionOf({ signature, owner, path }: Definition): Restriction {
  const has = (word: string): boolean => new RegExp(`\\b${word} `).test(signature);
  const isStatic = has("static");
  if (has("private")) return { level: 3, isStatic, allows: (other) => other === path };
  if (has("public") || owner?.kind === "interface") return { level: 0, isStatic };
  const folderOf = (file: string): string => posix.dirname(file).replace(/^(.*\/)?java\//, "");
  return { level: has("protected") ? 1 : 2, isStatic, allows: (other) => folderOf(other) === folderOf(path) };
}

export const rules: Rules = {
  family: FAMILY,
  resolve,
  ambientFiles: (name, from, workspace) =>
    workspace
      .definers(name)
      .filter((file) => file.rules.family === FAMILY && (file.facts.coarse || packageOf(file) === packageOf(from))),
  ambientModule: (name, from, workspace) =>
    packageNamed(name, workspace) ?? facadeNamed(workspace, from.facts.package ?? "", name),
  mayBeGlobal: (name) => OTHER_GLOBALS.has(name),
  visible: "definitions",
  implicitThis: true,
  overloads: true,
  fitOf,
  memberOf: (access) => memberOf(access) ?? memberOfKotlin(access),
  otherNamesOf,
  namespacesSeen,
  staticTypes: true,
  isAbstract,
  mayGenerate: (name, { facts }) => LOMBOK_MEMBERS.test(name) && usesLombok(facts),
  accessorsOf,
  maySupply,
  restrictionOf,
  protocol: { nothing: "null", topType: "Object", delegate: "<init>", iterate: ["iterator"], next: ["next"] },
  library,
};
