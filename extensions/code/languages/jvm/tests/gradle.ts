/** Gradle runs where the build's settings are, with the wrapper that is there, and names each subproject's task. */
import { suite, type TestPlan } from "../../../testing/plan.ts";
import { joinPath, type ProjectFiles, relativePath } from "../../../testing/project.ts";
import { classesIn, hasNestedTests } from "./classes.ts";

const BUILD_FILES = ["build.gradle", "build.gradle.kts"];
const SETTINGS_FILES = ["settings.gradle", "settings.gradle.kts"];
export const GRADLE_FILES = [...BUILD_FILES, ...SETTINGS_FILES];

const ANDROID_PLUGIN = /com\.android\.|plugins\.android/;
/** A subproject needs no build file, so its folder is the one above `src`. */
const SOURCE_SET = /^(?:(.*?)\/)??src\/([^/]+)\//;

function scriptOf(folder: string, names: string[], project: ProjectFiles): string {
  const text = names.map((name) => project.read(folder, name)).join("\n");
  return text.replace(/^\s*\/\/.*/gm, "");
}

/**
 * Kotlin Multiplatform runs common tests on each target. We choose the JVM's, which needs no other tools. It may have a
 * name of its own, as in `jvm("desktop")`.
 */
function multiplatformTask(sourceSet: string, script: string): string | undefined {
  const target = /^\s*jvm\s*(?:\(\s*(?:["'](\w+)["'])?\s*\)|\{)/m.exec(script);
  const task = target ? `${target[1] ?? "jvm"}Test` : undefined;
  return sourceSet === "commonTest" || sourceSet === task ? task : undefined;
}

/** The task that runs a source set's tests. `script` is the build script of its own project. */
function taskNameOf(sourceSet: string, script: string, rootScript: string): string | undefined {
  if (sourceSet === "test") return ANDROID_PLUGIN.test(script) ? "testDebugUnitTest" : "test";
  const isDeclared = `${script} ${rootScript}`.split(/\W+/).includes(sourceSet);
  const hasOwnTask = isDeclared && !/^(?:common|android|testFixtures)/.test(sourceSet);
  return multiplatformTask(sourceSet, script) ?? (hasOwnTask ? sourceSet : undefined);
}

/** A subproject is named after its folder, unless the settings say `project(":name").projectDir = file("folder")`. */
function projectNameOf(folder: string, settings: string): string {
  const stringsIn = (text: string): string[] => [...text.matchAll(/["']:?([^"'\n]+)["']/g)].map(([, it = ""]) => it);
  const isThisFolder = (text: string): boolean => joinPath(text.replace(/^\$\{?\w+\}?\//, "")) === folder;
  const assignments = settings.match(/project\(.*\)\.projectDir\b.*/g) ?? [];
  const [name] = assignments.map(stringsIn).find(([, directory = ""]) => isThisFolder(directory)) ?? [];
  return name ?? folder.replaceAll("/", ":");
}

/** The task that runs a file's tests, with its project's path, such as `:core:test`. */
function taskOf(file: string, top: string, project: ProjectFiles): string | undefined {
  const [, folder = ".", sourceSet] = SOURCE_SET.exec(file) ?? [];
  if (!sourceSet) return undefined;
  const script = scriptOf(joinPath(top, folder), BUILD_FILES, project);
  const task = taskNameOf(sourceSet, script, scriptOf(top, BUILD_FILES, project));
  if (!task) return undefined;
  const settings = scriptOf(top, SETTINGS_FILES, project);
  if (folder !== ".") return `:${projectNameOf(folder, settings)}:${task}`;
  // Without the colon, the task would run in every subproject too.
  return settings.includes("include") ? `:${task}` : task;
}

export function gradlePlan(path: string, folder: string, project: ProjectFiles): TestPlan {
  const top = project.nearest(path, ...SETTINGS_FILES) ?? folder;
  if (!taskOf(relativePath(top, path), top, project)) return { reason: "no Gradle task is known for their source set" };
  if ([folder, top].some((each) => /\bignoreFailures\s*=?\s*true/.test(testBlocks(each, project)))) {
    return { reason: "the build sets ignoreFailures, so Gradle passes whatever they do" };
  }
  return suite(top, [project.has(top, "gradlew") ? "./gradlew" : "gradle"], (files) => {
    const byTask = Map.groupBy(files, (file) => taskOf(file, top, project) as string);
    return [...byTask].flatMap(([task, own]) => [
      task,
      ...own.flatMap((file) => filtersFor(joinPath(top, file), project)),
    ]);
  });
}

/** The parts of a build script that configure tests. Linters have an `ignoreFailures` too, which must not count. */
function testBlocks(folder: string, project: ProjectFiles): string {
  return (scriptOf(folder, BUILD_FILES, project).match(/\b[tT]est\b[^{\n]*(?:\{[^}]*)?/g) ?? []).join();
}

/** Gradle reads a filter as a class's simple name only if it starts with a capital. */
function filtersFor(path: string, project: ProjectFiles): string[] {
  const suffix = hasNestedTests(path, project) ? "*" : "";
  return classesIn(path, project).flatMap((name) => ["--tests", `${/^[A-Z]/.test(name) ? "" : "*"}${name}${suffix}`]);
}
