/** What the POMs of a Maven module and of its aggregators say about its tests. */
import { foldersAround } from "../../../link/workspace.ts";
import { globs, trees } from "../../../testing/globs.ts";
import { joinPath, type ProjectFiles } from "../../../testing/project.ts";

/** The settings with which Maven succeeds whatever the tests do. */
export const ALWAYS_PASS_SETTING =
  "(skip|skipTests|skipExec|maven\\.test\\.skip|testFailureIgnore|maven\\.test\\.failure\\.ignore)";
const ALWAYS_PASS_IN_POM = new RegExp(`<${ALWAYS_PASS_SETTING}>\\s*true`);

interface MavenBuild {
  /** The folder of the outermost project that lists the module, directly or not. */
  top: string;
  /** Whether the module has a parent and lies inside another project, which does not list it. */
  isUnlisted: boolean;
  /** Whether a file is among the test sources. */
  isCompiled(path: string): boolean;
  /** Whether one of Surefire's `<include>` patterns matches a file. */
  isIncluded(path: string): boolean;
  hasFailsafe: boolean;
  alwaysPassSetting: string | undefined;
}

/** The text of a pom.xml without comments, and without profiles, which are off unless asked for. */
export function pomOf(folder: string, project: ProjectFiles): string {
  return project.memo.get("pom", folder, () =>
    project.read(folder, "pom.xml").replace(/<!--[\s\S]*?-->|<profiles>[\s\S]*?<\/profiles>/g, ""),
  );
}

function elements(xml: string, name: string): string[] {
  return [...xml.matchAll(new RegExp(`<${name}>([\\s\\S]*?)</${name}>`, "g"))].map(([, text = ""]) => text.trim());
}

function pluginSettings(poms: string[], name: string): string {
  const plugins = poms.flatMap((pom) => elements(pom, "plugin"));
  return plugins.filter((it) => it.includes(`maven-${name}-plugin`)).join("\n");
}

/** The module's folder, then that of each project that lists the one before among its modules. */
function moduleAndAggregators(module: string, project: ProjectFiles): string[] {
  const folders = [module];
  for (const folder of module === "." ? [] : foldersAround(module)) {
    const listed = elements(pomOf(folder, project), "module").map((it) =>
      joinPath(folder, it.replace(/pom\.xml$/, "")),
    );
    if (folders.some((each) => listed.includes(each))) folders.push(folder);
  }
  return folders;
}

function readBuild(module: string, project: ProjectFiles): MavenBuild {
  const folders = moduleAndAggregators(module, project);
  const poms = folders.map((folder) => pomOf(folder, project));
  const [sources = "src/test"] = poms.flatMap((pom) => elements(pom, "testSourceDirectory"));
  const surefire = pluginSettings(poms, "surefire");
  const includes = elements(surefire, "include").map((pattern) => `**/${pattern.replace(/\.(?:java|class)$/, "")}*`);
  const isOuterProject = (folder: string): boolean => folder !== module && project.has(folder, "pom.xml");
  const hasParent = pomOf(module, project).includes("<parent>");
  const properties = poms.flatMap((pom) => elements(pom, "properties"));
  return {
    top: folders.at(-1) ?? module,
    isUnlisted: folders.length === 1 && hasParent && foldersAround(module).some(isOuterProject),
    isCompiled: trees(module, ["src/test", sources.replace(/^\$\{[\w.]*basedir\}/, ".")]),
    isIncluded: globs(module, includes),
    hasFailsafe: pluginSettings(poms, "failsafe").includes("<goal>verify</goal>"),
    alwaysPassSetting: ALWAYS_PASS_IN_POM.exec([surefire, ...properties].join())?.[1],
  };
}

export function mavenBuild(module: string, project: ProjectFiles): MavenBuild {
  return project.memo.get("maven", module, () => readBuild(module, project));
}
