/** pytest's settings, found as pytest finds them, and its command. */
import { posix } from "node:path";
import { foldersAround } from "../../../link/workspace.ts";
import { parseRunnerArguments } from "../../../testing/arguments.ts";
import { globs, type PathMatcher, trees } from "../../../testing/globs.ts";
import { type Suite, suite } from "../../../testing/plan.ts";
import type { ProjectFiles } from "../../../testing/project.ts";
import { type ConfigSection, listItemsOf, sectionNamed } from "../../../testing/sections.ts";
import { anyOf } from "../../../usage/helpers.ts";
import { launcher, ownCommand } from "./environment.ts";

export interface PytestSettings {
  folder: string;
  /** Whether `python_files` matches a path. Undefined if that is not set. */
  isNamed: PathMatcher | undefined;
  /** Whether `testpaths` covers a path. */
  isSearched: PathMatcher;
  /** Whether a source defines a function that `python_functions` matches, if that is set. */
  holdsTests(source: string): boolean;
  pythonPath: string[];
  /** The first part of the name of Django's settings module. */
  djangoPackage: string | undefined;
}

/** These count even when they are empty. */
const OWN_FILES = ["pytest.toml", ".pytest.toml", "pytest.ini", ".pytest.ini"];
const SECTIONS = ["pytest", "tool.pytest.ini_options", "tool.pytest", "tool:pytest"];
const FLAGS = {
  switches: anyOf(`-[vqxsfl]+ -r\\w+ -n\\w+ --(?:verbose|quiet|exitfirst|strict.*|doctest-modules|pyargs|no-.*|lf|ff|sw)
    --(?:last-failed|failed-first|stepwise|looponfail|pdb|testmon|co|collect-only|reuse-db|create-db|nomigrations)`),
  unsafe: anyOf(`-[kmf] --(?:lf|last-failed|sw|stepwise|looponfail|pdb|testmon|co|collect-only|deselect|pyargs)
    --(?:cov-fail-under|snapshot-update)`),
};

function sectionIn(folder: string, project: ProjectFiles): ConfigSection | undefined {
  for (const name of [...OWN_FILES, "pyproject.toml", "tox.ini", "setup.cfg"]) {
    if (!project.has(folder, name)) continue;
    const section = sectionNamed(project.read(folder, name), ...SECTIONS);
    if (section || OWN_FILES.includes(name)) return section ?? { name, values: new Map() };
  }
  return undefined;
}

function settingsIn(folder: string, project: ProjectFiles): PytestSettings | undefined {
  const values = sectionIn(folder, project)?.values;
  if (!values) return undefined;
  const list = (key: string): string[] => listItemsOf(values.get(key));
  const names = list("python_files").map((pattern) => `**/${pattern}`);
  const prefixes = list("python_functions").map((it) => (it.includes("*") ? it : `${it}*`));
  const isTestFunction = globs(".", prefixes);
  return {
    folder,
    isNamed: names.length > 0 ? globs(folder, names) : undefined,
    isSearched: trees(folder, values.has("testpaths") ? list("testpaths") : ["."]),
    holdsTests: (source) => (source.match(/(?<=\bdef )\w+/g) ?? []).some(isTestFunction),
    pythonPath: list("pythonpath"),
    djangoPackage: list("DJANGO_SETTINGS_MODULE")[0]?.split(".")[0],
  };
}

export function pytestSettings(path: string, project: ProjectFiles): PytestSettings | undefined {
  return project.memo.get("pytest around", posix.dirname(path), () =>
    foldersAround(path)
      .map((folder) => project.memo.get("pytest", folder, () => settingsIn(folder, project)))
      .find(Boolean),
  );
}

/** A filter may share its word with switches or with its value, as in `-vm` and `-kfast`. */
function withFilterApart(word: string): string[] {
  const [, switches, filter, value] = /^-([vqxsl]*)([km])=?(.*)$/s.exec(word) ?? [];
  if (!filter) return [word];
  return [...(switches ? [`-${switches}`] : []), `-${filter}`, ...(value ? [value] : [])];
}

export function pytestSuite(folder: string, project: ProjectFiles): Suite {
  const own = ownCommand(folder, project, "pytest");
  const start = own?.head ?? [...launcher(folder, project), "-m", "pytest"];
  const { flags } = parseRunnerArguments(own?.rest.flatMap(withFilterApart) ?? [], FLAGS);
  // The flags come last, since one whose value is optional, like `--cov`, would take a file for it.
  return suite(folder, start, (files) => [...files, ...flags]);
}
