/** Java: files belong to the package that they declare, wherever they lie. */

import { posix } from "node:path";
import type { SourceFile } from "../../link/file.ts";
import type { Definition } from "../../link/model.ts";
import type { LostNameSource, Module, Resolution, Restriction, Rules } from "../../link/rules.ts";
import type { Workspace } from "../../link/workspace.ts";
import type { ParsedFacts } from "../../read/facts.ts";
import { CONSTRUCTOR } from "../jvm/keys.ts";
import {
  FAMILY,
  filesBehindFacade,
  filesDefining,
  hasPackage,
  namespacesSeen,
  packageOf,
  packages,
} from "../jvm/packages.ts";
import { facadeNamed, kotlinType, memberOfKotlin, otherNamesOf } from "./kotlin.ts";
import { library, OBJECT_METHODS, OTHER_GLOBALS, REPOSITORY_METHODS } from "./library.ts";
import { fitOf, memberOf } from "./overloads.ts";

/** The names of the members that Lombok's annotations can generate. */
const LOMBOK_MEMBERS = /^((get|set|is|with)\p{Lu}|(<init>|builder|toBuilder|equals|hashCode|toString|log)$)/u;

function packageNamed(name: string, workspace: Workspace): Module | undefined {
  const child = (inner: string) => packageNamed(`${name}.${inner}`, workspace) ?? facadeNamed(workspace, name, inner);
  return hasPackage(workspace, name) ? { paths: packages(workspace).get(name) ?? [], child } : undefined;
}

/** A specifier is a package, or a class in one. A Java class is in the file of its name, and a Kotlin class in any. */
function resolve(specifier: string, _from: SourceFile, workspace: Workspace): Resolution {
  const [, name = specifier, type] = /^(.*)\.(\P{Ll}[^.]*)$/u.exec(specifier) ?? [];
  const paths = packages(workspace).get(name);
  if (!paths) return /^javax?\./.test(specifier) ? "foreign" : undefined;
  if (!type) return { paths, child: (inner) => facadeNamed(workspace, name, inner) };
  const named = paths.filter((path) => posix.basename(path) === `${type}.java`);
  if (named.length > 0) return { paths: named };
  return {
    // A getter, because a class may move to another file while the resolution stays cached.
    get paths() {
      const definers = [...filesDefining(workspace, name, type), ...filesBehindFacade(workspace, name, type)];
      return definers.length > 0 ? definers.map(({ path }) => path) : paths.filter((path) => path.endsWith(".kt"));
    },
    member: (member, use) => kotlinType(workspace, name, member, use),
  };
}

/** An interface may declare `equals` again, but no class has to implement it: each inherits it from `Object`. */
function isAbstract({ name, kind, signature, owner }: Definition): boolean {
  if (name !== "clone" && OBJECT_METHODS.has(name)) return false;
  const isInterfaceMethod = kind === "method" && owner?.kind === "interface";
  return isInterfaceMethod ? !/\b(default|static|private) /.test(signature) : /\babstract /.test(signature);
}

function usesLombok({ imports }: ParsedFacts): boolean {
  return imports.some((each) => each.startsWith("lombok"));
}

/** The accessors that Lombok may generate for a field. */
function accessorsOf({ name, kind }: Definition, facts: ParsedFacts): string[] {
  if (kind !== "field" || !usesLombok(facts)) return [];
  const property = name.replace(/^is(?=\p{Lu})/u, "").replace(/^./, (first) => first.toUpperCase());
  return ["get", "is", "set", "with"].map((prefix) => prefix + property);
}

/** A method that was deleted may still be inherited, from `Object` or from a Spring Data repository. */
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
  // A package has one folder in each source set, such as `src/main/java` and `src/test/java`.
  const packageFolderOf = (file: string): string => posix.dirname(file).replace(/^(.*\/)?java\//, "");
  return {
    level: has("protected") ? 1 : 2,
    isStatic,
    allows: (other) => packageFolderOf(other) === packageFolderOf(path),
  };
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
  protocol: { nothing: "null", topType: "Object", delegate: CONSTRUCTOR, iterate: ["iterator"], next: ["next"] },
  library,
};
