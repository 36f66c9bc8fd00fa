/** The commands for some files, with no parser and no git. */
import { Tests } from "../../extensions/code/languages/tests.ts";
import { testCommands } from "../../extensions/graph/impact/runners.ts";

export function commandsIn(root: string, paths: string[]) {
  const view = { root, session: { cwd: root, config: { graph: {} } }, tests: new Tests(root) };
  const { commands, unsure } = testCommands(view, paths);
  return {
    lines: commands.map(({ line }) => line),
    caveats: commands.flatMap(({ caveat }) => caveat ?? []),
    reasons: [...unsure.keys()],
  };
}
