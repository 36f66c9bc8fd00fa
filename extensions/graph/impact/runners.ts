/** Shell commands that run some test files, from the session's folder. They are printed and never run. */
import type { Suite } from "../../code/testing/plan.ts";
import { relativePath } from "../../code/testing/project.ts";
import { quoted } from "../../code/testing/shell.ts";
import { printable } from "../../text.ts";
import { displayPath, type View } from "../live/view.ts";

export interface TestCommands {
  commands: { line: string; caveat?: string }[];
  /** The files that no command runs, by the reason. */
  unsure: Map<string, string[]>;
}

const PLACEHOLDER = "{files}";

/** The commands that run these tests: one for each runner and folder, or the user's own for them all. */
export function testCommands(view: View, paths: string[]): TestCommands {
  const configured = view.session.config.graph.testCommand;
  const suites = new Map<string, { suite: Suite; files: string[] }>();
  const unsure = new Map<string, string[]>();
  const printed = paths.filter(isPrintable);
  const unprintable = paths.filter((path) => !isPrintable(path));
  if (unprintable.length > 0) unsure.set("their names hold control characters", unprintable);
  if (configured && printed.length > 0)
    return { commands: [{ line: configuredLine(view, configured, printed) }], unsure };
  for (const path of printed) {
    const plan = view.tests.planFor(path);
    if ("reason" in plan) {
      unsure.set(plan.reason, [...(unsure.get(plan.reason) ?? []), path]);
    } else {
      const key = `${plan.folder}\n${plan.name}`;
      suites.set(key, { suite: plan, files: [...(suites.get(key)?.files ?? []), path] });
    }
  }
  const commands = [...suites.values()].map(({ suite, files }) => ({
    line: lineOf(view, suite, files),
    caveat: suite.caveat,
  }));
  return { commands, unsure };
}

function configuredLine(view: View, command: string, paths: string[]): string {
  const files = paths.map((path) => quoted(asArgument(displayPath(view, path)))).join(" ");
  return command.includes(PLACEHOLDER) ? command.split(PLACEHOLDER).join(files) : `${command} ${files}`;
}

function lineOf(view: View, suite: Suite, paths: string[]): string {
  const steps = suite.steps(paths.map((path) => asArgument(relativePath(suite.folder, path))));
  const line = steps.map((words) => words.map(quoted).join(" ")).join(" && ");
  const folder = displayPath(view, suite.folder);
  return folder === "." ? line : `(cd ${quoted(asArgument(folder))} && ${line})`;
}

/** Programs read a word that starts with `-` as a flag, and some read one with `@` as a file of more arguments. */
function asArgument(path: string): string {
  return path.replace(/^[-@]/, "./$&");
}

function isPrintable(path: string): boolean {
  return printable(path) === path && !path.includes("\n");
}
