/** `/cgc`, which hands each subcommand to the feature that owns it. */
import { setTimeout as sleep } from "node:timers/promises";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { Subcommand } from "./feature.ts";
import { lazy } from "./lazy.ts";
import type { Session, SessionOf } from "./session.ts";
import { messageOf } from "./text.ts";

/** Time for Pi to draw, before a command's first use holds the thread to load its code. */
const FRAME_MS = 20;
const HELP_FLAG = /^(--help|-h)$/;

/** Pi asks for completions without a `ctx`, so they take the session from `openedSession`. */
export function registerCommand(
  pi: ExtensionAPI,
  sessionOf: SessionOf,
  openedSession: () => Session | undefined,
  table: Record<string, Subcommand>,
): void {
  const help: Subcommand = {
    description: "List these commands",
    run: async (_args, { ui }) => ui.notifyRows(overviewOf(table)),
  };
  const subcommands = new Map(Object.entries({ ...table, help }));
  const names = [...subcommands.keys()];

  pi.registerCommand("cgc", {
    description: `The code graph: ${names.join(", ")}`,
    async getArgumentCompletions(line) {
      const { completions } = await lazy(() => import("./completion.ts"));
      return completions(subcommands, line, openedSession());
    },
    async handler(line, ctx) {
      const session = sessionOf(ctx);
      const { name, args } = splitLine(line);
      const subcommand = subcommands.get(name);
      if (!subcommand) return session.ui.notify(`Use one of ${names.join(", ")}. There is no /cgc ${name}.`, "warning");
      if (HELP_FLAG.test(args)) return session.ui.notifyRows(helpOn(name, subcommand));
      // In cgc's own commands, `.` is the workspace. Any other folder would silently be taken for it.
      if (!subcommand.usage && args !== "" && args !== ".") {
        return session.ui.notify(`Use /cgc ${name} by itself. It takes no ${args}.`, "warning");
      }
      const showsWork = ctx.mode === "tui" && !subcommand.opensDialog;
      try {
        if (showsWork) await showWorking(session, name);
        await subcommand.run(args, session, ctx);
      } catch (error) {
        session.ui.notify(`Run /cgc doctor. /cgc ${name} failed: ${messageOf(error)}.`, "error");
      } finally {
        if (showsWork) session.ui.status(statusKeyOf(name), undefined);
      }
    },
  });
}

function splitLine(line: string): { name: string; args: string } {
  const [, word = "status", args = ""] = /^(\S+)\s*(.*)$/s.exec(line.trim()) ?? [];
  const name = HELP_FLAG.test(word) ? "help" : word.toLowerCase();
  const asksAboutOne = name === "help" && /^\w+$/.test(args);
  return asksAboutOne ? { name: args.toLowerCase(), args: "--help" } : { name, args };
}

function overviewOf(table: Record<string, Subcommand>): string {
  const width = Math.max(...Object.keys(table).map((name) => name.length));
  const rows = Object.entries(table).map(([name, { description }]) => `  /cgc ${name.padEnd(width)}  ${description}`);
  return ["Add --help to a command to see its options.", ...rows].join("\n");
}

function helpOn(name: string, { usage, description }: Subcommand): string {
  const synopsis = usage ? `/cgc ${name} ${usage}` : `/cgc ${name}`;
  return `Usage: ${synopsis}\n${description}.`;
}

/** Pi takes another command while one runs, so each has its own place in the status line. */
function statusKeyOf(name: string): string {
  return `cgc-command-${name}`;
}

async function showWorking({ ui }: Session, name: string): Promise<void> {
  ui.status(statusKeyOf(name), `/cgc ${name} is working…`);
  await sleep(FRAME_MS);
}
