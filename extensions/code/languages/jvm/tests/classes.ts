/** The classes of a test file, since these runners select by class and not by file. */
import { posix } from "node:path";
import type { ProjectFiles } from "../../../testing/project.ts";

export const TEST_NAME = /(?:^|\/)(?:Test[A-Z][^/]*|[^/]*(?:Tests?|TestCase|[a-z0-9]IT|ITCase|Spec))\.\w+$/;
const TEST_ANNOTATION = /^\s*@(?:[\w.]+\.)?(?:\w*Test|TestFactory|TestTemplate|Property)\b/m;
/** Kotest declares its tests in the constructor of one of these. */
const KOTEST_SPEC = /:\s*(?:Annotation|Behavior|Describe|Expect|Feature|Free|Fun|Should|String|Word)Spec\(/;
const TOP_LEVEL_CLASS = /^((?:[@\w]+(?:\(.*\))? )*)class (\w+)/gm;
const HOLDS_NO_TESTS = /(?:^| )(?:abstract|annotation|data|enum|private|sealed|value) /;

/** The classes that a runner can run. This leaves out abstract ones, and helpers such as Kotlin's data classes. */
export function classesIn(path: string, project: ProjectFiles): string[] {
  const declared = [...project.read(path).matchAll(TOP_LEVEL_CLASS)];
  if (declared.length === 0) return [posix.parse(path).name];
  return declared.filter(([, modifiers = ""]) => !HOLDS_NO_TESTS.test(modifiers)).map(([, , name = ""]) => name);
}

/** A name like `TestUtils` fits a runner's pattern too, so such a class must also hold tests or inherit some. */
export function isTestClass(path: string, project: ProjectFiles, isNamed: boolean): boolean {
  if (classesIn(path, project).length === 0) return false;
  const source = project.read(path);
  if (TEST_ANNOTATION.test(source) || KOTEST_SPEC.test(source)) return true;
  const mayBeHelper = /(?:^|\/)Test[^/]*$/.test(path) && !/\bvoid test|\bextends \w*Test|: \w*Test\w*\(/.test(source);
  return isNamed && !mayBeHelper;
}

export function hasNestedTests(path: string, project: ProjectFiles): boolean {
  return /@Nested\b|\bEnclosed\b/.test(project.read(path));
}
