/** Gradle runs where the build's settings are, with the wrapper that is there, and names each subproject's task. */
import { suite, type TestPlan } from "../../../testing/plan.ts";
import { joinPath, type ProjectFiles, relativePath } from "../../../testing/project.ts";
import { classesIn, hasNestedTests } from "./classes.ts";

const BUILD_FILES = ["build.gradle", "build.gradle.kts"];
const SETTINGS_FILES = ["settings.gradle", "settings.gradle.kts"];
export const GRADLE_FILES = [...BUILD_FILES, ...SETTINGS_FILES];

/** A subproject needs no build file, so its folder is the one above `src`. */
const SOURCE_SET = /^(?:(.*?)\/)??src\/([^/]+)\//;

function scriptOf(folder: string, names: string[], project: ProjectFiles): string {
  const text = names.map((name) => project.read(folder, name)).join("\n");
  return text.replace(/^\s*\/\/.*/gm, "");
}

/** Kotlin's common tests are run for each target. The JVM's, which may have a name of its own, needs no other tools. */
function multiplatformTask(sourceSet: string | undefined, script: string): string | undefined {
  const target = /^\s*jvm\s*(?:\(\s*(?:["'](\w+)["'])?\s*\)|\{)/m.exec(script);
  const task = target ? `${target[1] ?? "jvm"}Test` : undefined;
  return sourceSet === "commonTest" || sourceSet === task ? task : undefined;
}

/** The task that runs a source set's tests, with its project's path. */
function taskOf(file: string, top: string, project: ProjectFiles): string | undefined {
  const [, folder = ".", sourceSet] = SOURCE_SET.exec(file) ?? [];
  const script = scriptOf(joinPath(top, folder), BUILD_FILES, project);
  const usual = /com\.android\.|plugins\.android/.test(script) ? "testDebugUnitTest" : "test";
  const isDeclared = `${script} ${scriptOf(top, BUILD_FILES, project)}`.split(/\W+/).includes(sourceSet ?? "");
  const hasOwnTask = isDeclared && !/^(?:common|android|testFixtures)/.test(sourceSet ?? "");
  const ownTask = hasOwnTask ? sourceSet : undefined;
  const task = sourceSet === "test" ? usual : (multiplatformTask(sourceSet, script) ?? ownTask);
  if (!task) return undefined;

  const settings = scriptOf(top, SETTINGS_FILES, project);
  if (folder === ".") return settings.includes("include") ? `:${task}` : task;
  const strings = (text: string): string[] => [...text.matchAll(/["']:?([^"'\n]+)["']/g)].map(([, it = ""]) => it);
  const isOfFolder = (text: string): boolean => joinPath(text.replace(/^\$\{?\w+\}?\//, "")) === folder;
  const moves = settings.match(/project\(.*\)\.projectDir\b.*/g) ?? [];
  const [moved] = moves.map(strings).find(([, to = ""]) => isOfFolder(to)) ?? [];
  return `:${moved ?? folder.replaceAll("/", ":")}:${task}`;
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

/** Linters have an `ignoreFailures` of their own. */
function testBlocks(folder: string, project: ProjectFiles): string {
  return (scriptOf(folder, BUILD_FILES, project).match(/\b[tT]est\b[^{\n]*(?:\{[^}]*)?/g) ?? []).join();
}

/** Gradle reads a filter as a class's simple name only if it starts with a capital. */
function filtersFor(path: string, project: ProjectFiles): string[] {
  const suffix = hasNestedTests(path, project) ? "*" : "";
  return classesIn(path, project).flatMap((name) => ["--tests", `${/^[A-Z]/.test(name) ? "" : "*"}${name}${suffix}`]);
}
