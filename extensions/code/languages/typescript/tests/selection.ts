/** Which files each runner takes, by its defaults and its configuration. Most skip any other file silently. */
import { posix } from "node:path";
import { flagValues } from "../../../testing/arguments.ts";
import { globs, type PathMatcher, trees } from "../../../testing/globs.ts";
import { isWithin, joinPath } from "../../../testing/project.ts";
import type { Configuration } from "./configuration.ts";
import { type ConfigObject, objectsIn, stringsIn } from "./literals.ts";

const CODE = "?(c|m)[jt]s?(x)";
const TEST_OR_SPEC = `**/*.{test,spec}.${CODE}`;
const JEST_DEFAULT = [`**/__tests__/**/*.${CODE}`, `**/?(*.){test,spec}.${CODE}`];
const JEST_KEYS = ["testMatch", "testRegex", "testPathIgnorePatterns", "roots", "rootDir", "projects", "displayName"];
/** A repeated group that holds a repetition may take for ever to fail. */
const SLOW_PATTERN = /[*+}][^()]*\)[*+{]/;

const matchingAny =
  (matchers: PathMatcher[]): PathMatcher =>
  (path) =>
    matchers.some((matches) => matches(path));

/** Undefined for a regular expression that is invalid, or too slow to risk. */
function compilePattern(source: string): RegExp | undefined {
  try {
    return SLOW_PATTERN.test(source) ? undefined : new RegExp(source);
  } catch {
    return undefined;
  }
}

/** Runners match regular expressions against the absolute path. */
function patterns(sources: string[], config: Configuration): PathMatcher {
  const compiled = sources.flatMap((source) => {
    const pattern = compilePattern(source);
    if (!pattern) config.unread.add(source);
    return pattern ?? [];
  });
  return (path) => compiled.some((pattern) => pattern.test(`/${path}`));
}

/** The folders that are listed as projects, each of which selects its own files. */
function projectFolders(
  entries: string[],
  config: Configuration,
  select: (own: Configuration) => PathMatcher,
): PathMatcher {
  const folders = entries.map((entry) =>
    entry.replace("<rootDir>/", "").replace(/(?<=[^.])\/[^/]*\.config\.[^/]*$/, ""),
  );
  const isInProject = trees(config.folder, folders);
  const matchers = new Map<Configuration, PathMatcher>();
  return (path) => {
    if (!isInProject(path)) return false;
    const own = config.ofProjectWith(path);
    const matches = matchers.get(own) ?? select(own);
    matchers.set(own, matches);
    return matches(path);
  };
}

/** A project has no projects of its own, even if it imports the configuration that lists it. */
export function vitest(config: Configuration, isProject = false): PathMatcher {
  const blocks = config.objects.flatMap((owner) => {
    const test = owner.entries.get("test");
    return test?.kind === "object" ? { owner, test } : [];
  });
  const lists = [
    ...blocks.map(({ test }) => test.entries.get("projects") ?? test.entries.get("workspace")),
    config.projectList,
  ];
  const nested = new Set(lists.flatMap(objectsIn));
  const shared = blocks.filter(({ test }) => !nested.has(test));
  const select = (own: typeof blocks): PathMatcher => {
    const setting = (key: string): string[] => own.flatMap(({ test }) => config.strings(test, key));
    const roots = [
      ...flagValues(config.flags, "--dir"),
      ...setting("dir"),
      ...flagValues(config.flags, "--root", "-r"),
    ];
    const [root = "."] = [
      ...roots,
      ...setting("root"),
      ...own.flatMap(({ owner }) => stringsIn(owner.entries.get("root"))),
    ];
    const include = setting("include").length > 0 ? setting("include") : [TEST_OR_SPEC];
    const exclude = own.flatMap(({ test }) => stringsIn(test.entries.get("exclude")));
    const isIncluded = globs(joinPath(config.folder, root), include);
    const isExcluded = trees(joinPath(config.folder, root), [...exclude, ...flagValues(config.flags, "--exclude")]);
    return (path) => isIncluded(path) && !isExcluded(path);
  };
  if (isProject || !lists.some(Boolean)) return select(shared);
  // Reading the setting marks it as unread if code computes it.
  for (const { test } of shared) config.strings(test, "projects");
  const inline = blocks.filter(({ test }) => nested.has(test));
  const inlineProjects = inline.map((block) => {
    const extendsShared = stringsIn(block.owner.entries.get("extends")).length > 0;
    return select(extendsShared ? [block, ...shared] : [block]);
  });
  const folders = lists.flatMap((list) => stringsIn(list));
  return matchingAny([...inlineProjects, projectFolders(folders, config, (own) => vitest(own, true))]);
}

function jestProject(own: ConfigObject[], config: Configuration): PathMatcher {
  const setting = (key: string): string[] => {
    const fromFlags = flagValues(config.flags, `--${key}`);
    return fromFlags.length > 0 ? fromFlags : own.flatMap((each) => config.strings(each, key));
  };
  const [rootDir = "."] = own.flatMap((each) => stringsIn(each.entries.get("rootDir")));
  const root = joinPath(
    config.configFolder,
    flagValues(config.flags, "--rootDir")[0] ?? rootDir.replace("<rootDir>", "."),
  );
  const withoutRootDir = (text: string): string => text.replace(/<rootDir>\/?/, "");
  const roots = setting("roots").map((it) => joinPath(root, withoutRootDir(it)));
  const isNamed =
    setting("testRegex").length > 0
      ? patterns(setting("testRegex"), config)
      : globs(root, setting("testMatch").length > 0 ? setting("testMatch").map(withoutRootDir) : JEST_DEFAULT);
  const ignored = [...setting("testPathIgnorePatterns"), ...setting("modulePathIgnorePatterns")];
  const isIgnored = patterns(
    ignored.map((it) => it.replace("<rootDir>", root === "." ? "^" : `^/${root}`)),
    config,
  );
  const searched = roots.length > 0 ? roots : [root];
  return (path) => searched.some((it) => isWithin(it, path)) && isNamed(path) && !isIgnored(path);
}

export function jest(config: Configuration): PathMatcher {
  const lists = config.objects.flatMap((each) => each.entries.get("projects") ?? []);
  if (lists.length === 0) return jestProject(config.objects, config);
  const inline = lists.flatMap(objectsIn).filter(({ entries }) => JEST_KEYS.some((key) => entries.has(key)));
  const folders = config.all("projects");
  return matchingAny([
    ...inline.map((each) => jestProject([each], config)),
    projectFolders(folders, config, (own) => jestProject(own.objects, own)),
  ]);
}

export function reactScripts({ folder }: Configuration): PathMatcher {
  return globs(joinPath(folder, "src"), JEST_DEFAULT);
}

export function playwright(config: Configuration): PathMatcher {
  const projects = config.objects.flatMap((each) => objectsIn(each.entries.get("projects")));
  const shared = config.objects.filter((each) => !projects.includes(each));
  const select = (own: ConfigObject[]): PathMatcher => {
    const objectWith = (key: string): ConfigObject | undefined => own.find(({ entries }) => entries.has(key));
    const matcher = (key: string): PathMatcher => {
      const value = objectWith(key)?.entries.get(key);
      const names = stringsIn(value, "text").map((it) => posix.join("**", it));
      return matchingAny([globs(".", names), patterns(stringsIn(value, "pattern"), config)]);
    };
    const folder = joinPath(config.configFolder, config.strings(objectWith("testDir"), "testDir")[0] ?? ".");
    const hasNames = config.strings(objectWith("testMatch"), "testMatch").length > 0;
    const isNamed = hasNames ? matcher("testMatch") : globs(".", [TEST_OR_SPEC]);
    const isIgnored = matcher("testIgnore");
    return (path) => isWithin(folder, path) && isNamed(path) && !isIgnored(path);
  };
  const named = projects.filter(({ entries }) => entries.has("name"));
  return named.length > 0 ? matchingAny(named.map((each) => select([each, ...shared]))) : select(shared);
}

export function cypress(config: Configuration): PathMatcher {
  const own = config.objects.flatMap((each) => objectsIn(each.entries.get("e2e")));
  const names = own.flatMap((each) => config.strings(each, "specPattern"));
  return globs(config.folder, names.length > 0 ? names : [`cypress/e2e/**/*.cy.${CODE}`]);
}

/** For a runner that runs any file that it is given: its usual names, and those under this key of its configuration. */
export function defaultOrConfigured(names: string[], key?: string): (config: Configuration) => PathMatcher {
  return (config) => {
    const configured = key ? config.objects.flatMap((each) => stringsIn(each.entries.get(key))) : [];
    return matchingAny([globs(config.folder, [TEST_OR_SPEC, ...names]), trees(config.folder, configured)]);
  };
}

export function ava(config: Configuration): PathMatcher {
  const usual = ["{.,src,source}/test.*", "test.*", "**/*.{spec,test}.*", "**/test-*", "**/{test,tests,__tests__}/**"];
  const ignored = ["!**/_*", "!**/{helper,helpers,fixture,fixtures}/**"];
  const configured = config.all("files");
  return globs(config.folder, configured.length > 0 ? [...configured, "!**/_*"] : [...usual, ...ignored]);
}
