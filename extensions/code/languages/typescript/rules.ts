/** TypeScript and JavaScript: relative paths, tsconfig `paths` and `baseUrl`, and the workspace's own packages. */

import { isBuiltin } from "node:module";
import { posix } from "node:path";
import type { SourceFile } from "../../link/file.ts";
import type { Meaning } from "../../link/infer/values.ts";
import { isBound } from "../../link/infer/values.ts";
import type { Definition } from "../../link/model.ts";
import type { MemberAccess, Resolution, Restriction, Rules } from "../../link/rules.ts";
import type { Workspace } from "../../link/workspace.ts";
import { mayBeGlobal } from "./globals.ts";
import { library } from "./library.ts";
import { loads } from "./loads.ts";
import {
  BUILT_EXTENSION,
  configuredPaths,
  EXTENSIONS,
  frameworkPaths,
  isDependency,
  packagePaths,
} from "./manifests.ts";
import { contentOfRef, libraryResult } from "./state.ts";
import { maySupply } from "./supplies.ts";
import { injected } from "./templates/angular/linking.ts";
import { BY_TAG } from "./templates/protocol.ts";
import { autoImported, lookUp } from "./templates/vue/linking.ts";

const RELATIVE = /^\.\.?(\/|$)/;

/** The `m` of `a.mjs` and the `c` of `a.cts`, which fix a file's kind of module. */
function moduleMark(path: string): string {
  return /\.([cm])[jt]s$/.exec(path)?.[1] ?? "";
}

/** Bundlers try `.mjs` for a path without an extension. Nothing tries `.cjs`, or takes one kind for another. */
function mayStandFor(path: string, source: string): boolean {
  const hasExtension = /\.[cm]?[jt]sx?$/.test(path);
  return hasExtension ? moduleMark(source) === moduleMark(path) : moduleMark(source) !== "c";
}

/** An import names the compiled file, `a.js`, where the source is `a.ts`. A package's build may make any kind of module. */
function sourceAt(path: string, workspace: Workspace, isRelative: boolean): string | undefined {
  const stem = path.replace(BUILT_EXTENSION, "");
  const index = posix.join(path, "index");
  const inferred = [stem, index].flatMap((start) => EXTENSIONS.map((extension) => start + extension));
  const written = [path.replace(/\.([cm]?)js(x?)$/, ".$1ts$2"), path];
  return [...written, ...inferred].find(
    (candidate) => workspace.files.has(candidate) && (!isRelative || mayStandFor(path, candidate)),
  );
}

function resolve(specifier: string, from: SourceFile, workspace: Workspace): Resolution {
  if (specifier.startsWith(BY_TAG)) return autoImported(specifier.slice(BY_TAG.length), from, workspace);
  const isRelative = RELATIVE.test(specifier);
  const candidates = isRelative
    ? [posix.join(posix.dirname(from.path), specifier)]
    : [configuredPaths, packagePaths, frameworkPaths].flatMap((paths) => paths(specifier, from.path, workspace));
  for (const candidate of candidates) {
    const path = sourceAt(candidate, workspace, isRelative);
    if (path) return { paths: [path] };
  }
  return isBuiltin(specifier) || isDependency(specifier, from.path, workspace) ? "foreign" : undefined;
}

/** A file that neither imports nor exports is a script, and its names are global. */
function ambientFiles(name: string, _from: SourceFile, workspace: Workspace): SourceFile[] {
  const scripts = workspace.definers(name).filter((file) => {
    if (file.rules !== rules || file.facts.imports.length > 0) return false;
    return ![...(file.sharedScopes[0].names?.keys() ?? [])].some((key) => key.startsWith("."));
  });
  return scripts.length === 1 ? scripts : [];
}

/** A relative path that ends in a name spells the file's own, or its folder's. */
function mayLeadTo(specifier: string, paths: string[]): boolean {
  if (!specifier.startsWith(".") || /[./]$/.test(specifier)) return true;
  const names = paths.flatMap((path) => [posix.parse(path).name, posix.basename(posix.dirname(path))]);
  return names.some((name) => specifier.includes(name));
}

function isAbstract({ name, signature, owner }: Definition): boolean {
  const isOptional = signature.includes(`${name}?`);
  return !isOptional && (owner?.kind === "interface" || /\babstract /.test(signature));
}

function restrictionOf({ name, signature }: Definition): Restriction {
  const modifiers = signature.slice(0, signature.indexOf(name));
  const level = ["protected", "private"].findIndex((word) => modifiers.includes(`${word} `)) + 1;
  return { level, isStatic: /\bstatic /.test(modifiers) };
}

/** A class may have a static and an instance method of one name. This keeps the one that fits the receiver. */
function matchingStaticness({ receiver, usual, frame }: MemberAccess): Meaning[] | undefined {
  if (usual.length < 2 || (receiver.kind !== "class" && receiver.kind !== "instance")) return undefined;
  const isStatic = (definition: Definition | undefined): boolean => !!definition && restrictionOf(definition).isStatic;
  const isClass = receiver.kind === "class";
  // In a static method, `this` is the class, though inference gives an instance.
  if (!isClass && isStatic(frame.scope.definition) && receiver.scope === frame.scope.parent) return undefined;
  const fitting = usual.filter((each) => isBound(each) && isStatic(each.binding.definition) === isClass);
  return fitting.length > 0 ? fitting : undefined;
}

/** Whether no compiler is known to look at it. */
function isUnchecked(path: string): boolean {
  return !/\.[cm]?tsx?$/i.test(path);
}

export const rules: Rules = {
  family: "typescript",
  resolve,
  loads,
  importsByFolder: true,
  ambientFiles,
  mayLeadTo,
  needsBundler: (specifier, target) => RELATIVE.test(specifier) && moduleMark(specifier) !== moduleMark(target),
  maySupply,
  injected,
  lookUp,
  libraryResult,
  memberOf: (access) => contentOfRef(access) ?? matchingStaticness(access),
  restrictionOf,
  mayBeGlobal,
  isAbstract,
  isDuckTyped: isUnchecked,
  dropsExtraArguments: isUnchecked,
  visible: "exported",
  computedTypes: true,
  depthFirst: true,
  openObjects: true,
  protocol: {
    nothing: "undefined",
    instanceOf: "prototype",
    construct: "constructor",
    defaultExport: "default",
    moduleExport: "export=",
  },
  library,
};
