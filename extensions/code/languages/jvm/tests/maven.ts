/** Maven runs at the top of the build, since a module by itself is tested against the jars last installed. */
import { foldersAround } from "../../../link/workspace.ts";
import { globs, trees } from "../../../testing/globs.ts";
import { suite, type TestPlan } from "../../../testing/plan.ts";
import { joinPath, type ProjectFiles, relativePath } from "../../../testing/project.ts";
import { classesIn, hasNestedTests } from "./classes.ts";

const FAILSAFE_NAME = /(?:^|\/)(?:IT[A-Z][^/]*|[^/]*IT(?:Case)?)\.\w+$/;
const PASSING_SETTING =
  "(skip|skipTests|skipExec|maven\\.test\\.skip|testFailureIgnore|maven\\.test\\.failure\\.ignore)";
const PASSES_BY_POM = new RegExp(`<${PASSING_SETTING}>\\s*true`);
const PASSES_BY_OPTION = new RegExp(`^(?!\\s*#).*-D${PASSING_SETTING}(?:=true)?(?:\\s|$)`, "m");

/** The text of a pom.xml without comments, and without profiles, which are off unless asked for. */
function pomOf(folder: string, project: ProjectFiles): string {
  return project.memo.get("pom", folder, () =>
    project.read(folder, "pom.xml").replace(/<!--[\s\S]*?-->|<profiles>[\s\S]*?<\/profiles>/g, ""),
  );
}

function elements(xml: string, name: string): string[] {
  return [...xml.matchAll(new RegExp(`<${name}>([\\s\\S]*?)</${name}>`, "g"))].map(([, text = ""]) => text.trim());
}

function plugin(poms: string[], name: string): string {
  const plugins = poms.flatMap((pom) => elements(pom, "plugin"));
  return plugins.filter((it) => it.includes(`maven-${name}-plugin`)).join("\n");
}

/** The module's folder, then that of each project that lists the one before among its modules. */
function lineageOf(module: string, project: ProjectFiles): string[] {
  const lineage = [module];
  for (const folder of module === "." ? [] : foldersAround(module)) {
    const listed = elements(pomOf(folder, project), "module").map((it) =>
      joinPath(folder, it.replace(/pom\.xml$/, "")),
    );
    if (lineage.some((each) => listed.includes(each))) lineage.push(folder);
  }
  return lineage;
}

function buildOf(module: string, project: ProjectFiles) {
  const lineage = lineageOf(module, project);
  const poms = lineage.map((folder) => pomOf(folder, project));
  const [sources = "src/test"] = poms.flatMap((pom) => elements(pom, "testSourceDirectory"));
  const surefire = plugin(poms, "surefire");
  const includes = elements(surefire, "include").map((pattern) => `**/${pattern.replace(/\.(?:java|class)$/, "")}*`);
  const isOwnPom = (folder: string): boolean => folder !== module && project.has(folder, "pom.xml");
  return {
    top: lineage.at(-1) ?? module,
    isUnlisted: lineage.length === 1 && poms[0]?.includes("<parent>") && foldersAround(module).some(isOwnPom),
    isCompiled: trees(module, ["src/test", sources.replace(/^\$\{[\w.]*basedir\}/, ".")]),
    isIncluded: globs(module, includes),
    hasFailsafe: plugin(poms, "failsafe").includes("<goal>verify</goal>"),
    passesBy: PASSES_BY_POM.exec([surefire, ...poms.flatMap((pom) => elements(pom, "properties"))].join())?.[1],
  };
}

/** What the POMs of a module and of the projects around it say about its tests. */
export function mavenBuild(module: string, project: ProjectFiles): ReturnType<typeof buildOf> {
  return project.memo.get("maven", module, () => buildOf(module, project));
}

export function mavenPlan(path: string, module: string, project: ProjectFiles): TestPlan {
  const build = mavenBuild(module, project);
  if (!build.isCompiled(path)) return { reason: "they are outside Maven's test sources" };
  if (build.passesBy) return { reason: `pom.xml sets ${build.passesBy}, so Maven passes whatever they do` };
  if (build.isUnlisted) return { reason: "no pom.xml lists their module outside a profile" };

  const { top } = build;
  const option = PASSES_BY_OPTION.exec(project.read(top, ".mvn/maven.config"))?.[1];
  if (option) return { reason: `.mvn/maven.config sets ${option}, so Maven passes whatever they do` };
  const isIntegration = build.hasFailsafe && FAILSAFE_NAME.test(path);
  const [phase, selector, runner] = isIntegration ? ["verify", "it.test", "failsafe"] : ["test", "test", "surefire"];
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
