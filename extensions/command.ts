/** `/cgc`, which hands each subcommand to the feature that owns it. */
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { Subcommand } from "./feature.ts";
import type { SessionOf } from "./session.ts";
import { messageOf } from "./text.ts";

export function registerCommand(pi: ExtensionAPI, sessionOf: SessionOf, table: Record<string, Subcommand>): void {
  const subcommands = new Map(Object.entries(table));
  const names = [...subcommands.keys()];

  pi.registerCommand("cgc", {
    description: `The code graph: ${names.join(", ")}`,
    getArgumentCompletions(prefix) {
      const items = [...subcommands].flatMap(([name, { description, options = [] }]) =>
        prefix.includes(" ")
          ? options.map((option) => ({ value: `${name} ${option}`, label: option }))
          : [{ value: name, label: name, description }],
      );
      // A word that is already whole is not offered, or Enter would complete it instead of running it.
      return items.filter(({ value }) => value.startsWith(prefix) && value !== prefix);
    },
    async handler(line, ctx) {
      const session = sessionOf(ctx);
      const [, name = "status", args = ""] = /^(\S+)\s*(.*)$/s.exec(line.trim()) ?? [];
      const subcommand = subcommands.get(name.toLowerCase());
      if (!subcommand)
        return session.ui.notify(`There is no /cgc ${name}. Use one of: ${names.join(", ")}.`, "warning");
      await subcommand.run(args, session, ctx).catch((error) => {
        session.ui.notify(`/cgc ${name} failed: ${messageOf(error)}. Run /cgc doctor.`, "error");
      });
    },
  });
}
