/** Maven runs at the top of the build, since a module by itself is tested against the jars last installed. */

import { suite, type TestPlan } from "../../../testing/plan.ts";
import { joinPath, type ProjectFiles, relativePath } from "../../../testing/project.ts";
import { classesIn, hasNestedTests } from "./classes.ts";
import { ALWAYS_PASS_SETTING, mavenBuild, pomOf } from "./pom.ts";

/** Surefire runs unit tests, and Failsafe integration tests. `selector` is the property that chooses among them. */
const SUREFIRE = { runner: "surefire", phase: "test", selector: "test" };
const FAILSAFE = { runner: "failsafe", phase: "verify", selector: "it.test" };
const FAILSAFE_NAME = /(?:^|\/)(?:IT[A-Z][^/]*|[^/]*IT(?:Case)?)\.\w+$/;
const ALWAYS_PASS_OPTION = new RegExp(`^(?!\\s*#).*-D${ALWAYS_PASS_SETTING}(?:=true)?(?:\\s|$)`, "m");

export function mavenPlan(path: string, module: string, project: ProjectFiles): TestPlan {
  const build = mavenBuild(module, project);
  const { top, alwaysPassSetting } = build;
  if (!build.isCompiled(path)) return { reason: "they are outside Maven's test sources" };
  if (alwaysPassSetting) return { reason: `pom.xml sets ${alwaysPassSetting}, so Maven passes whatever they do` };
  if (build.isUnlisted) return { reason: "no pom.xml lists their module outside a profile" };

  const option = ALWAYS_PASS_OPTION.exec(project.read(top, ".mvn/maven.config"))?.[1];
  if (option) return { reason: `.mvn/maven.config sets ${option}, so Maven passes whatever they do` };
  const isIntegration = build.hasFailsafe && FAILSAFE_NAME.test(path);
  const { phase, selector, runner } = isIntegration ? FAILSAFE : SUREFIRE;
  return suite(top, [project.has(top, "mvnw") ? "./mvnw" : "mvn", phase], (files) => {
    const paths = files.map((file) => joinPath(top, file));
    const selection = `-D${selector}=${paths.flatMap((each) => patternsFor(each, project)).join()}`;
    const modules = new Set(paths.map((each) => relativePath(top, project.nearest(each, "pom.xml") ?? top)));
    if (!pomOf(top, project).includes("<module>")) return [selection];
    // The modules that `-am` builds first have none of these tests, which would be an error.
    const lenient = [`-D${runner}.failIfNoSpecifiedTests=false`, "-DfailIfNoTests=false"];
    return ["-pl", [...modules].join(), "-am", selection, ...lenient];
  });
}

function patternsFor(path: string, project: ProjectFiles): string[] {
  return classesIn(path, project).flatMap((name) => (hasNestedTests(path, project) ? [name, `${name}$*`] : name));
}
