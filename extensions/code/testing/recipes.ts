/** The `test` recipe of a Makefile or a justfile, for the languages whose manifests have no scripts. */
import type { ProjectFiles } from "./project.ts";
import { isAssignment, stepsOf } from "./shell.ts";

const RECIPE_FILES = /^(?:GNUmakefile|[Mm]akefile|\.?[Jj]ustfile)$/;
const TEST_RECIPE = /^@?tests?(?:[ \t][^:\n]*)?:(?!=).*\n((?:[ \t].*(?:\n|$))+)/m;
const VARIABLE = /^(export[ \t]+)?(\w+)[ \t]*[:?]?=[ \t]*(.*?)[ \t]*$/gm;
const REFERENCE = /\$[({](\w+)[)}]|\{\{\s*(\w+)\s*\}\}/g;

/** The commands that the recipe runs in this folder, each with the variables that are exported to it. */
export function testRecipe(project: ProjectFiles, folder: string): string[][] {
  return project.memo.get("recipe", folder, () => {
    const files = project.names(folder).filter((name) => RECIPE_FILES.test(name));
    return files.flatMap((name) => commandsIn(project.read(folder, name).replaceAll("\\\n", " ")));
  });
}

function commandsIn(text: string): string[][] {
  const variables = [...text.matchAll(VARIABLE)].map(([, exported, name = "", value = ""]) => {
    return { exported, name, value: value.replace(/\s+#.*/, "").replace(/^"(.*)"$/, "$1") };
  });
  const lookUp = (wanted: string): string => variables.find(({ name }) => name === wanted)?.value ?? "";
  const isPassedOn = ({ exported, name, value }: (typeof variables)[number]) =>
    exported && name !== "PATH" && !value.includes("$");
  const exported = variables.filter(isPassedOn).map(({ name, value }) => `${name}=${value}`);
  const lines = (TEST_RECIPE.exec(text)?.[1] ?? "").split("\n");
  return lines
    .map((line) => line.replace(/^\s*[@+-]*/, "").replace(REFERENCE, (_, make, just) => lookUp(make ?? just)))
    .flatMap(literalCommands)
    .map((words) => [...exported, ...words]);
}

/** The commands of a line that can be repeated by themselves, in the same folder. */
export function literalCommands(line: string): string[][] {
  const commands: string[][] = [];
  const exported: string[] = [];
  for (const { words, isLiteral } of stepsOf(line)) {
    const [program] = words;
    if (program === "cd") break;
    if (!isLiteral) continue;
    if (program === "export") exported.push(...words.filter(isAssignment));
    else commands.push([...exported, ...words]);
  }
  return commands;
}

/** The first of some commands that holds these words in a row, cut after them. A path counts by its last part. */
export function commandWith(
  commands: string[][],
  ...program: string[]
): { head: string[]; rest: string[] } | undefined {
  for (const words of commands) {
    const names = words.map((word) => word.replace(/^.*\//, ""));
    const start = names.findIndex((_, at) => program.every((word, offset) => names[at + offset] === word));
    const onlyNamesIt = names.slice(0, start).some((word) => /^(?:echo|install|add|docker.*|which)$/.test(word));
    const end = start + program.length;
    if (start >= 0 && !onlyNamesIt) return { head: words.slice(0, end), rest: words.slice(end) };
  }
  return undefined;
}
