/** Connects the gate to Pi. The gate itself loads in the background, so that Pi's start does not wait for it. */
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { Feature, IndexAccess, Subcommand } from "../feature.ts";
import { lazy, loadGradually } from "../lazy.ts";
import { perSession, type Session, type SessionOf } from "../session.ts";
import type * as commands from "./commands.ts";

export function registerGate(pi: ExtensionAPI, sessionOf: SessionOf): Feature & IndexAccess {
  const enabled = (session: Session): boolean => session.config.lifecycle.enabled;
  const gateOf = perSession(async (session) => {
    await loadGradually("lifecycle/gate");
    const gate = new (await lazy(() => import("./gate.ts"))).Gate(session);
    if (enabled(session)) gate.trigger("start");
    return gate;
  });

  const subcommand = (name: keyof typeof commands, description: string): Subcommand => ({
    description,
    async run(args, session) {
      const gate = await gateOf(session);
      await (await lazy(() => import("./commands.ts")))[name](session, gate, args);
    },
  });

  pi.on("agent_end", (_event, ctx) => {
    const session = sessionOf(ctx);
    if (enabled(session)) session.background("following the run", async () => (await gateOf(session)).trigger("run"));
  });

  return {
    tools: [],
    enabled,
    async start(session) {
      await (await gateOf(session)).jobs.idle();
      if (!session.signal.aborted)
        await (await lazy(() => import("./housekeeping.ts"))).pruneStateFolder(session.stateDir);
    },
    subcommands: {
      status: { ...subcommand("status", "Show the state of the index"), usage: "[--json]", flags: ["--json"] },
      index: subcommand("index", "Create this workspace's index"),
      sync: subcommand("sync", "Bring the index up to date"),
      rebuild: {
        ...subcommand("rebuild", "Build the index anew, after a confirmation"),
        opensDialog: true,
      },
      cancel: subcommand("cancel", "Stop the work under way"),
      doctor: subcommand("doctor", "Check cgc, its Python and the settings"),
      setup: { ...subcommand("setup", "Install a private cgc, after a confirmation"), opensDialog: true },
    },
    root: async (session) => (await gateOf(session)).status.root,
    async freshen(session, signal) {
      if (!enabled(session)) return { readable: true, caveat: "The gate is off, so rows may be out of date." };
      const gate = await gateOf(session);
      return (await lazy(() => import("./access.ts"))).freshen(session, gate, signal);
    },
    async reportMissing(session) {
      if (enabled(session)) (await gateOf(session)).send({ type: "index missing" });
    },
  };
}
