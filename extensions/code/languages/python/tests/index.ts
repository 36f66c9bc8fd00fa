/** pytest, unittest, and the two runners of Django. */
import { posix } from "node:path";
import { parseRunnerArguments } from "../../../testing/arguments.ts";
import { type Suite, suite, type TestPlan } from "../../../testing/plan.ts";
import { isWithin, joinPath, type ProjectFiles } from "../../../testing/project.ts";
import { anyOf } from "../../../usage/helpers.ts";
import type { TestConventions } from "../../language.ts";
import { ENVIRONMENT_SIGNS, launcher, ownCommand, requirementsAround } from "./environment.ts";
import { type PytestSettings, pytestSettings, pytestSuite } from "./pytest.ts";

const CONFTEST = /(?:^|\/)conftest\.py$/;
const USUAL_NAME = /(?:^|\/)(?:test_[^/]*|tests)\.py$/;
/** What unittest and Django look for, and pytest's other default. Product code has such names too. */
const POSSIBLE_NAME = /(?:^|\/)(?:test[^/]*|[^/]*_tests?)\.py$/;
const TEST_CASE = /^class \w+\([^)]*Test/m;
const SUBCLASS = /^class (\w+)\(([^)]*)\)/gm;
/** A test that is no method of a `TestCase`, which only pytest finds. */
const PLAIN_TEST = /^(?:(?:async )?def test|class Test\w*(?:\((?:object)?\))?:)/m;
const FLAGS = {
  switches: anyOf("--(?:keepdb|no-?input|failfast|buffer|reverse|debug-.*|pdb|timing|verbose|locals) -[bfrv]"),
  unsafe: anyOf("--(?:tag|exclude-tag|pattern|pdb|start-directory|top-level-directory) -[kpst]"),
};

function isTest(path: string, project: ProjectFiles): boolean {
  if (CONFTEST.test(path) || !path.endsWith(".py")) return false;
  const settings = pytestSettings(path, project);
  const isNamed = settings?.isNamed?.(path) ?? false;
  if (!isNamed && !POSSIBLE_NAME.test(path)) return false;
  const isExpected = USUAL_NAME.test(path) && (isNamed || !settings?.isNamed) && (settings?.isSearched(path) ?? true);
  if (isExpected) return true;
  const source = project.read(path);
  const inheritsTests = /(?:^|\/)tests[/_]/.test(path) && TEST_CASE.test(source);
  return inheritsTests || /^\s*(?:async )?def test/m.test(source) || (settings?.holdsTests(source) ?? false);
}

/** unittest skips a class that is not a `TestCase`. A base of the project's own is looked for in the file's folder. */
function hasOnlyTestCases(path: string, project: ProjectFiles): boolean {
  const folder = posix.dirname(path);
  const cases = project.memo.get("test cases", folder, () => {
    const neighbours = project.names(folder).filter((name) => name.endsWith(".py"));
    const classes = neighbours.flatMap((name) => [...project.read(folder, name).matchAll(SUBCLASS)]);
    const known = new Set(classes.flatMap(([, , bases = ""]) => bases.match(/\w*TestCase\b/g) ?? []));
    for (const base of known) {
      for (const [, name = "", bases = ""] of classes) if (bases.split(/\W+/).includes(base)) known.add(name);
    }
    return known;
  });
  const own = [...project.read(path).matchAll(SUBCLASS)].map(([, name = ""]) => name);
  return own.some((name) => cases.has(name)) && own.every((name) => cases.has(name) || !name.startsWith("Test"));
}

function modulesOf(files: string[]): string[] {
  return files.map((file) => file.replace(/^\.\/|\.py$/g, "").replaceAll("/", "."));
}

/** A runner of `TestCase` classes, with the flags and variables that the project gives it. */
function testCaseSuite(folder: string, project: ProjectFiles, ...program: string[]): Suite {
  const { head, rest } = ownCommand(folder, project, ...program) ?? { head: [], rest: [] };
  const start = head.length > 0 ? head : [...launcher(folder, project), ...program];
  // The flags come last, since one whose value is optional, like `--parallel`, would take a module for it.
  return suite(folder, start, (files) => [...modulesOf(files), ...parseRunnerArguments(rest, FLAGS).flags]);
}

/** Where pytest's settings are, unless a project below them has an environment of its own. */
function runFolderOf(path: string, project: ProjectFiles, settings: PytestSettings | undefined): string | undefined {
  if (!settings) return project.nearest(path, "pyproject.toml", "setup.cfg", "setup.py");
  const installed = project.nearest(path, ...ENVIRONMENT_SIGNS);
  return installed && isWithin(settings.folder, installed) ? installed : settings.folder;
}

function plan(path: string, project: ProjectFiles): TestPlan {
  const settings = pytestSettings(path, project);
  const djangoFolder = project.nearest(path, "runtests.py", "manage.py");
  const runFolder = runFolderOf(path, project, settings) ?? djangoFolder ?? ".";
  const requirements = requirementsAround(path, project);
  const source = project.read(path);
  const isConfigured = settings !== undefined || project.nearest(path, "conftest.py") !== undefined;
  const needsPytest = /pytest[-_]django/i.test(requirements) || /^(?:import|from) pytest\b/m.test(source);
  const usesPytest =
    isConfigured ||
    needsPytest ||
    [runFolder, djangoFolder ?? runFolder].some((folder) => ownCommand(folder, project, "pytest"));
  const mayUsePytest = usesPytest || /\bpytest\b/i.test(requirements);

  if (djangoFolder && !usesPytest) {
    if (project.has(djangoFolder, "runtests.py")) return testCaseSuite(djangoFolder, project, "runtests.py");
    if (!PLAIN_TEST.test(source)) return testCaseSuite(djangoFolder, project, "manage.py", "test");
    if (!mayUsePytest) return { reason: "manage.py test skips plain test functions, and pytest is not set up" };
  }
  const isOnlyCases = !PLAIN_TEST.test(source) && hasOnlyTestCases(path, project);
  if (!mayUsePytest && isOnlyCases) return testCaseSuite(runFolder, project, "-m", "unittest");
  if (path.includes("[")) return { reason: "pytest takes no path with a [ in it" };
  const runsInDjangoFolder = djangoFolder && needsDjangoFolder(djangoFolder, runFolder, project, settings);
  return pytestSuite(runsInDjangoFolder ? djangoFolder : runFolder, project);
}

/** Whether Django's apps can be imported only from the folder of `manage.py`. pytest finds its settings from there too. */
function needsDjangoFolder(
  djangoFolder: string,
  runFolder: string,
  project: ProjectFiles,
  settings: PytestSettings | undefined,
): boolean {
  if (!isWithin(runFolder, djangoFolder)) return false;
  const isPackage =
    project.has(djangoFolder, "__init__.py") || settings?.djangoPackage === posix.basename(djangoFolder);
  const isOnPath = settings?.pythonPath.some((folder) => joinPath(settings.folder, folder) === djangoFolder);
  return !isPackage && !isOnPath && !ownCommand(runFolder, project, "pytest");
}

export const tests: TestConventions = {
  sources: /\.py[iw]?$/,
  names: /(?:^|\/)(?:test_[^/]*|tests?|tests_[^/]*|[^/]*_tests?|conftest)\.py$/,
  isTest,
  folderModules: ["__init__"],
  loadedBy: (path) => (CONFTEST.test(path) ? "tree" : undefined),
  plan,
};
