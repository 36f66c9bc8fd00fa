import type { VerdictOf } from "../verdict.ts";
import type { Path, Remind } from "./path.ts";

export const FIXES: Record<VerdictOf<"unavailable">["cause"], string> = {
  missing: 'Set "cgc.executable" in ~/.pi/agent/cgc.json if you have a working one, or install one with /cgc setup.',
  timeout: 'On a slow machine, raise "budgets.versionSeconds" in ~/.pi/agent/cgc.json, then run /cgc sync.',
  server: "Start the database server, then run /cgc sync.",
  permissions: "Make the database and ~/.pi/agent/cgc writable, with room on the disk, then run /cgc sync.",
  configuration: "Correct cgc's settings (`cgc config show`) or the context in cgc.json, then run /cgc sync.",
  fallback:
    "cgc would answer from another backend. Mend that one, or choose another with `cgc config db`, then run /cgc sync.",
  grammars:
    "cgc downloads them on first use and needs the network for that. For a cgc with bundled grammars, run /cgc setup.",
  workspace: "Restore that folder, or start Pi in another.",
};

export function unavailablePath({ remind }: { remind: Remind }): Path<"unavailable"> {
  return ({ cause, detail }) => {
    // Without the folder, or a place for our state, they may fail too.
    const spared =
      cause === "workspace" || cause === "permissions" ? "" : " Of the graph tools, only graph_query needs it.";
    return remind(`unavailable: ${cause}`, `cgc is unavailable: ${detail}.${spared} ${FIXES[cause]}`);
  };
}
