/** Which Python a project runs, what it installs there, and how its own scripts start the tests. */
import { posix } from "node:path";
import { foldersAround } from "../../../link/workspace.ts";
import { joinPath, type ProjectFiles, relativePath } from "../../../testing/project.ts";
import { commandWith, literalCommands, testRecipe } from "../../../testing/recipes.ts";
import { sectionNamed, sectionsOf, stringsOf } from "../../../testing/sections.ts";
import { isAssignment } from "../../../testing/shell.ts";

const MANAGERS = { "uv.lock": "uv", "poetry.lock": "poetry", "pdm.lock": "pdm", Pipfile: "pipenv" };
const ENVIRONMENTS = [".venv/bin/python", "venv/bin/python", ".venv/Scripts/python.exe"];
export const ENVIRONMENT_SIGNS = [...Object.keys(MANAGERS), ".venv"];
const REQUIREMENTS = /^(?:pyproject\.toml|setup\.(?:cfg|py)|tox\.ini|Pipfile|.*requirements.*\.(?:txt|in))$/;
const SCRIPT_SECTIONS = /^(?:scripts|tool\.(?:pdm\.scripts|poe\.tasks|taskipy\.tasks|hatch\.envs\.default\.scripts))$/;

/** The words that start the project's Python from `folder`. */
export function launcher(folder: string, project: ProjectFiles): string[] {
  for (const above of foldersAround(joinPath(folder, "pyproject.toml"))) {
    const [, manager] = Object.entries(MANAGERS).find(([lock]) => project.has(above, lock)) ?? [];
    if (manager === "uv" || /^\[tool\.uv\b/m.test(project.read(above, "pyproject.toml"))) {
      return ["uv", "run", ...uvSelection(folder, above, project), "python"];
    }
    if (manager) return [manager, "run", "python"];
    const environment = ENVIRONMENTS.find((python) => project.has(above, python));
    if (environment) return [relativePath(folder, joinPath(above, environment))];
  }
  return ["python"];
}

/** uv installs only the `dev` group unasked, and pytest may be in another, or in an extra. */
function uvSelection(folder: string, top: string, project: ProjectFiles): string[] {
  const sections = sectionsOf(project.read(folder, "pyproject.toml") || project.read(top, "pyproject.toml"));
  const keysWithPytest = (section: string): string[] =>
    [...(sections.find(({ name }) => name === section)?.values ?? [])]
      .filter(([, value]) => stringsOf(value).some((it) => /^pytest\b/.test(it)))
      .map(([key]) => key);
  const groups = keysWithPytest("dependency-groups");
  const [extra] = keysWithPytest("project.optional-dependencies");
  if (groups.includes("dev")) return [];
  if (groups[0]) return ["--group", groups[0]];
  return extra ? ["--extra", extra] : [];
}

/** The lines that mention pytest, outside of a comment, in every list of dependencies around a file. */
export function requirementsAround(path: string, project: ProjectFiles): string {
  const textIn = (folder: string): string => {
    const lists = project.names(joinPath(folder, "requirements")).map((name) => `requirements/${name}`);
    const files = [...project.names(folder).filter((name) => REQUIREMENTS.test(name)), ...lists];
    const lines = files.flatMap((name) => project.read(folder, name).match(/^[^#\n]*pytest.*/gim) ?? []);
    return lines.join("\n");
  };
  return project.memo.get("requirements around", posix.dirname(path), () =>
    foldersAround(path)
      .map((folder) => project.memo.get("requirements", folder, () => textIn(folder)))
      .join("\n"),
  );
}

/** The script called `test` of a task runner, and tox's commands. */
function scriptsIn(folder: string, project: ProjectFiles): string[][] {
  const sections = ["pyproject.toml", "Pipfile"].flatMap((name) => sectionsOf(project.read(folder, name)));
  const scripts = sections.filter(({ name }) => SCRIPT_SECTIONS.test(name)).map(({ values }) => values.get("test"));
  const tox = sectionNamed(project.read(folder, "tox.ini"), "testenv")?.values;
  const lines = (key: string): string[] => (tox?.get(key) ?? "").replaceAll("\\\n", " ").split("\n");
  const variables = [...lines("setenv"), ...lines("set_env")]
    .map((line) => line.replace(/\s*=\s*/, "=").replaceAll("{toxinidir}", "."))
    .filter((line) => isAssignment(line) && !line.includes("{"));
  const ofTox = lines("commands")
    .map((line) => line.replace(/\{posargs[^}]*\}/, "").replace("{envpython}", "python"))
    .filter((line) => !/\{|^[\w,!-]+:/.test(line) && !tox?.has("changedir"))
    .flatMap(literalCommands);
  return [
    ...scripts.flatMap((value) => literalCommands((stringsOf(value)[0] ?? "").replace(/\{args[^}]*\}/, ""))),
    ...ofTox.map((words) => [...variables, ...words]),
  ];
}

/** The project's own command that starts a program, split where the program's arguments begin. */
export function ownCommand(folder: string, project: ProjectFiles, ...program: string[]) {
  const scripts = project.memo.get("python scripts", folder, () => scriptsIn(folder, project));
  const own = commandWith([...testRecipe(project, folder), ...scripts], ...program);
  if (!own) return undefined;
  const variables = own.head.filter(isAssignment);
  const words = own.head.filter((word) => !isAssignment(word));
  const needsActiveEnvironment = /^(?:python3?|pytest|coverage|\.\/manage\.py)$/.test(words[0] ?? "");
  if (!needsActiveEnvironment) return own;
  const start = program[0] === "pytest" ? ["-m", "pytest"] : words.slice(-program.length);
  const warnings = words[0]?.startsWith("python") ? words.filter((word) => /^-[WX]./.test(word)) : [];
  return { head: [...variables, ...launcher(folder, project), ...warnings, ...start], rest: own.rest };
}
