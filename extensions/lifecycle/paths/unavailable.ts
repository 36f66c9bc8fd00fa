import { isNotInstalled, type VerdictOf } from "../verdict.ts";
import type { Path, Remind } from "./path.ts";

type Unavailable = VerdictOf<"unavailable">;

/** `cgc` is what runs cgc in the user's shell. */
export function fixFor(verdict: Unavailable, cgc: string): string {
  switch (verdict.cause) {
    case "missing":
      if (isNotInstalled(verdict)) return "Run /cgc setup to install cgc.";
      return 'Run /cgc setup, or point "cgc.executable" in ~/.pi/agent/cgc.json at a cgc that works.';
    case "timeout":
      return 'Raise "budgets.versionSeconds" in ~/.pi/agent/cgc.json, then run /cgc sync.';
    case "server":
      return "Start the database server, then run /cgc sync.";
    case "permissions":
      return "Make the database and ~/.pi/agent/cgc writable, with room on the disk, then run /cgc sync.";
    case "configuration":
      return `Correct cgc's settings (\`${cgc} config show\`) or the context in cgc.json, then run /cgc sync.`;
    case "fallback":
      return `Fix cgc's backend, or choose another backend with \`${cgc} config db\`, then run /cgc sync.`;
    case "grammars":
      return "Run /cgc setup for a cgc with bundled grammars. This one needs the network to download them.";
    case "workspace":
      return RESTORE_WORKSPACE;
  }
}

export const RESTORE_WORKSPACE = "Restore the workspace's folder, or start Pi in another.";

export function unavailableNotice(verdict: Unavailable, cgc: string): string {
  const { cause, detail } = verdict;
  if (isNotInstalled(verdict)) return "Run /cgc setup to add cgc and graph_query. The other graph tools work now.";
  // Without the folder, or a place for our state, they may fail too.
  const reassurance =
    cause === "workspace" || cause === "permissions" ? "" : " Of the graph tools, only graph_query needs it.";
  return `${fixFor(verdict, cgc)} cgc is unavailable: ${detail}.${reassurance}`;
}

export function unavailablePath({ remind, cgc }: { remind: Remind; cgc: string }): Path<"unavailable"> {
  return (verdict) => {
    const notice = unavailableNotice(verdict, cgc);
    // cgc is optional, so having none is no cause for a warning.
    return isNotInstalled(verdict)
      ? remind("not installed", notice, "info")
      : remind(`unavailable: ${verdict.cause}`, notice);
  };
}
