/** Java: files belong to the package that they declare, wherever they lie. */
import { posix } from "node:path";
import type { SourceFile } from "../../link/file.ts";
import type { Definition } from "../../link/model.ts";
import type { Resolution, Rules } from "../../link/rules.ts";
import type { Workspace } from "../../link/workspace.ts";
import { library, OTHER_GLOBALS } from "./library.ts";

const LOMBOK_MEMBERS = /^((get|set|is|with)\p{Lu}|(builder|toBuilder|equals|hashCode|toString|log)$)/u;

function packages(workspace: Workspace): Map<string | undefined, string[]> {
  return workspace.grouped("java", (file) => (file.rules === rules ? (file.facts.package ?? "") : undefined));
}

function packageNamed(name: string, workspace: Workspace): Resolution {
  const all = packages(workspace);
  const isOurs = all.has(name) || [...all.keys()].some((other) => other?.startsWith(`${name}.`));
  const child = (inner: string) => {
    const found = packageNamed(`${name}.${inner}`, workspace);
    return typeof found === "object" ? found : undefined;
  };
  return isOurs ? { paths: all.get(name) ?? [], child } : undefined;
}

/** A specifier is a package, or a class in one. */
function resolve(specifier: string, _from: SourceFile, workspace: Workspace): Resolution {
  const [, name = specifier, type] = /^(.*)\.(\P{Ll}[^.]*)$/u.exec(specifier) ?? [];
  const paths = packages(workspace).get(name);
  if (!paths) return /^javax?\./.test(specifier) ? "foreign" : undefined;
  return { paths: type ? paths.filter((path) => posix.basename(path) === `${type}.java`) : paths };
}

/** Every class has the methods of `Object`. */
function isAbstract({ name, kind, signature, owner }: Definition): boolean {
  if (["equals", "hashCode", "toString"].includes(name)) return false;
  const isInterfaceMethod = kind === "method" && owner?.kind === "interface";
  return isInterfaceMethod ? !/\b(default|static|private) /.test(signature) : /\babstract /.test(signature);
}

export const rules: Rules = {
  family: "java",
  resolve,
  ambientFiles: (name, from, workspace) =>
    workspace
      .definers(name)
      .filter(
        (file) => file.rules.family === "java" && (file.rules !== rules || file.facts.package === from.facts.package),
      ),
  ambientModule: (name, _from, workspace) => packageNamed(name, workspace),
  mayBeGlobal: (name) => OTHER_GLOBALS.has(name),
  visible: "definitions",
  implicitThis: true,
  overloads: true,
  isAbstract,
  mayGenerate: (name, { facts }) =>
    LOMBOK_MEMBERS.test(name) && facts.imports.some((each) => each.startsWith("lombok")),
  protocol: { topType: "Object", delegate: "<init>", iterate: ["iterator"], next: ["next"] },
  library,
};
