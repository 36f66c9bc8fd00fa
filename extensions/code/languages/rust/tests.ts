/** Cargo: an integration test belongs to a target, and unit tests are a module of the file that they test. */
import { posix } from "node:path";
import type { Definition } from "../../link/model.ts";
import { parseRunnerArguments } from "../../testing/arguments.ts";
import { NO_RUNNER, suite, type TestPlan } from "../../testing/plan.ts";
import { isWithin, joinPath, type ProjectFiles, relativePath } from "../../testing/project.ts";
import { commandWith, testRecipe } from "../../testing/recipes.ts";
import { type ConfigSection, sectionsOf, stringsOf } from "../../testing/sections.ts";
import { anyOf } from "../../usage/helpers.ts";
import type { TestConventions } from "../language.ts";

interface Target {
  name: string;
  /** Its root file, from the package's folder. */
  path: string;
  features: string[];
}

const TEST_NAME = /(?:^|\/|_)tests?\.rs$/;
const TEST_ATTRIBUTE = /#\[(?:\w+::)*\w*test\w*[\](]/;
/** A macro at the top of a file may make tests, whatever its name. */
const ITEM_MACRO = /^(?!macro_rules|thread_local|lazy_static)[\w:]+!/m;
/** The attributes of the whole file, and those of one item. */
const ATTRIBUTES = /(?:^[ \t]*#!?\[.*\n)+.*/gm;
const FLAGS = {
  switches: anyOf(`--(?:all.*|workspace|lib|bins|tests|doc|examples|benches|release|locked|frozen|offline|no-.*)
    --verbose --quiet -[vqr]+`),
  unsafe: anyOf(
    "--(?:all|workspace|exclude|package|lib|bins?|tests?|doc|examples?|bench(?:es)?|all-targets|no-run) -p",
  ),
};

function manifestOf(folder: string, project: ProjectFiles): ConfigSection[] {
  return project.memo.get("cargo", folder, () => sectionsOf(project.read(folder, "Cargo.toml")));
}

function setting(manifest: ConfigSection[], section: string, key: string): string | undefined {
  return manifest.find(({ name }) => name === section)?.values.get(key);
}

/** The targets that the manifest declares, then those that Cargo finds by itself. */
function findTargets(folder: string, project: ProjectFiles): Target[] {
  const manifest = manifestOf(folder, project);
  const found = project.names(joinPath(folder, "tests")).flatMap((entry) => {
    const path = entry.endsWith(".rs") ? `tests/${entry}` : `tests/${entry}/main.rs`;
    return project.has(folder, path) ? { name: entry.replace(/\.rs$/, ""), path, features: [] } : [];
  });
  const declared = manifest
    .filter((section) => section.name === "test")
    .map(({ values }) => {
      const [name = ""] = stringsOf(values.get("name"));
      const [path = found.find((it) => it.name === name)?.path ?? ""] = stringsOf(values.get("path"));
      return { name, path: joinPath(path), features: stringsOf(values.get("required-features")) };
    });
  return setting(manifest, "package", "autotests") === "false" ? declared : [...declared, ...found];
}

function targetsIn(folder: string, project: ProjectFiles): Target[] {
  return project.memo.get("cargo targets", folder, () => findTargets(folder, project));
}

/** Whether a target's root declares the module that is, or holds, this file. */
function hasModule({ path: root }: Target, file: string, source: string): boolean {
  const rootFolder = posix.dirname(root);
  if (!isWithin(rootFolder, file)) return false;
  const inside = relativePath(rootFolder, file);
  const module = inside.replace(/\/.*|\.rs$/, "");
  const declared = [...source.matchAll(/^[^/\n]*\bmod (?:r#)?(\w+)\s*[;{]/gm)].map(([, name]) => name);
  return declared.includes(module) || source.includes(`"${inside}"`) || source.includes("automod::dir!");
}

/** The features that the `cfg` attributes of some items ask for. */
function featuresIn(source: string, isWanted: (item: string) => boolean): string[] {
  const unwrapped = source.replace(/#!?\[cfg\([^\]]*\]/g, (attribute) => attribute.replace(/\s+/g, " "));
  return (unwrapped.match(ATTRIBUTES) ?? [])
    .filter((item) => item.includes("#![cfg(") || isWanted(item.replace(/".*?"/g, "")))
    .flatMap((item) => item.match(/\[cfg\(.*/g) ?? [])
    .flatMap((condition) => [...condition.replace(/not\([^)]*\)/g, "").matchAll(/feature\s*=\s*"(.+?)"/g)])
    .map(([, feature = ""]) => feature);
}

/** The features without which a file's tests are compiled away: their own, and those of the modules around them. */
function featuresFor(path: string, folder: string, project: ProjectFiles, target?: Target): string[] {
  const features = featuresIn(project.read(path), (item) => /\btests?\b/.test(item));
  let module = path.replace(/(?:\/mod)?\.rs$/, "");
  while (module !== folder && module !== ".") {
    const { dir, base } = posix.parse(module);
    const roots = target ? [joinPath(folder, target.path)] : [`${dir}/lib.rs`, `${dir}/main.rs`];
    const declaresIt = (item: string): boolean => item.includes(`mod ${base};`);
    for (const parent of [`${dir}.rs`, `${dir}/mod.rs`, ...roots]) {
      features.push(...featuresIn(project.read(parent), declaresIt));
    }
    module = dir || ".";
  }
  return [...(target?.features ?? []), ...features];
}

function isInlineTest({ path, qualifiedName, kind, startLine, line }: Definition, project: ProjectFiles): boolean {
  const isInTestModule = /(?:^|\.)tests?\./.test(kind === "module" ? `${qualifiedName}.` : qualifiedName);
  if (isInTestModule) return true;
  const hasAttributes = startLine !== line;
  if (!hasAttributes) return false;
  const lines = project.memo.get("lines", path, () => project.read(path).split("\n"));
  return lines.slice(startLine - 1, line).some((text) => TEST_ATTRIBUTE.test(text));
}

function cargoTest(folder: string, project: ProjectFiles, features: string[]): string[] {
  const { head = ["cargo", "test"], rest = [] } = commandWith(testRecipe(project, folder), "cargo", "test") ?? {};
  const forCargo = rest.includes("--") ? rest.slice(0, rest.indexOf("--")) : rest;
  const manifest = manifestOf(folder, project);
  // In a workspace's root, Cargo tests the default members instead of the package that is there.
  const hasDefaults = setting(manifest, "workspace", "default-members") !== undefined;
  const own = hasDefaults ? ["-p", ...stringsOf(setting(manifest, "package", "name"))] : [];
  const needed = features.length > 0 ? ["--features", [...new Set(features)].sort().join()] : [];
  return [...head, ...parseRunnerArguments(forCargo, FLAGS).flags, ...own, ...needed];
}

/** Cargo skips a binary or an example, and its tests, unless it is given the features that the target requires. */
function requiredFeatures(file: string, folder: string, project: ProjectFiles): string[] {
  const usualFolders: Record<string, string> = { bin: "src", example: "examples", bench: "benches" };
  return manifestOf(folder, project).flatMap(({ name, values }) => {
    const usualFolder = usualFolders[name];
    if (!usualFolder) return [];
    const [root] = stringsOf(values.get("path"));
    const targetFolder = root ? posix.dirname(joinPath(root)) : usualFolder;
    return isWithin(targetFolder, file) ? stringsOf(values.get("required-features")) : [];
  });
}

function unitTestPlan(path: string, folder: string, project: ProjectFiles): TestPlan {
  const file = relativePath(folder, path);
  const kinds = targetFlags(file, folder, project);
  const features = [...featuresFor(path, folder, project), ...requiredFeatures(file, folder, project)];
  return suite(folder, [...cargoTest(folder, project, features), ...kinds], () => []);
}

/** A plain `cargo test` leaves out examples, benchmarks and a library with `test = false`, so a flag has to ask for them. */
function targetFlags(file: string, folder: string, project: ProjectFiles): string[] {
  const [top] = file.split("/");
  if (top === "examples" || top === "benches") return [`--${top}`];
  return setting(manifestOf(folder, project), "lib", "test") === "false" ? ["--lib"] : [];
}

function isTest(path: string, project: ProjectFiles): boolean {
  const folder = project.nearest(path, "Cargo.toml") ?? ".";
  const file = relativePath(folder, path);
  if (targetsIn(folder, project).some((target) => target.path === file)) return true;
  if (!TEST_NAME.test(file) && !/(?:^|\/)tests\//.test(file)) return false;
  return [TEST_ATTRIBUTE, ITEM_MACRO].some((sign) => sign.test(project.read(path)));
}

function plan(path: string, project: ProjectFiles): TestPlan {
  const folder = project.nearest(path, "Cargo.toml");
  if (!folder) return NO_RUNNER;
  const targets = targetsIn(folder, project);
  const targetOf = (each: string): Target | undefined =>
    targets.find((it) => it.path === each) ?? targets.find((it) => hasModule(it, each, project.read(folder, it.path)));
  const file = relativePath(folder, path);
  const target = targetOf(file);
  if (!target && file.startsWith("tests/")) return { reason: "no test target of Cargo.toml holds them" };
  if (!target) return unitTestPlan(path, folder, project);
  return suite(folder, cargoTest(folder, project, featuresFor(path, folder, project, target)), (files) => {
    const names = new Set(files.flatMap((each) => targetOf(each)?.name ?? []));
    return [...names].flatMap((name) => ["--test", name]);
  });
}

export const tests: TestConventions = {
  sources: /\.rs$/,
  names: TEST_NAME,
  folderModules: ["mod", "lib"],
  isTest,
  isInlineTest,
  plan,
};
