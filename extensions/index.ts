import { setTimeout as sleep } from "node:timers/promises";
import { type ExtensionAPI, VERSION } from "@earendil-works/pi-coding-agent";
import { registerCommand } from "./command.ts";
import type { Feature } from "./feature.ts";
import { registerGraph } from "./graph/index.ts";
import { registerInbox } from "./inbox/index.ts";
import { registerGate } from "./lifecycle/index.ts";
import { upgradeNotice } from "./pi-version.ts";
import { openSession, type Session, type SessionOf } from "./session.ts";
import { registerTrace } from "./trace/index.ts";

/** Loading our modules and starting Python would otherwise compete with the rest of Pi's own start. */
const HEAD_START_MS = 150;

/** Wiring only. Pi also runs this for invocations that open no session, so nothing starts here. */
export default function piCgc(pi: ExtensionAPI): void {
  const notice = upgradeNotice(VERSION);
  if (notice) {
    // An older Pi lacks some of what follows, and a throw here would keep it from starting.
    pi.on("session_start", (_event, ctx) => (ctx.hasUI ? ctx.ui.notify(notice, "warning") : console.error(notice)));
    return;
  }

  let current: Session | undefined;
  const sessionOf: SessionOf = (ctx) => {
    current ??= openSession(ctx);
    return current;
  };

  const gate = registerGate(pi, sessionOf);
  const graph = registerGraph(pi, sessionOf, gate);
  const features: Record<string, Feature> = {
    gate,
    graph,
    inbox: registerInbox(pi, sessionOf),
    trace: registerTrace(pi, sessionOf, graph.locate),
  };
  const subcommands = Object.assign({}, ...Object.values(features).map((each) => each.subcommands));
  registerCommand(pi, sessionOf, () => current, subcommands);

  // Pi awaits this handler, so all that takes time goes to the background.
  pi.on("session_start", (_event, ctx) => {
    if (current?.signal.aborted) current = undefined;
    const session = sessionOf(ctx);
    if (session.problems.length > 0) {
      const message = `Correct these settings, then /reload. pi-cgc has ignored them:\n${session.problems.join("\n")}`;
      session.ui.notifyOnce(message, message);
    }
    const withdrawn = new Set<string>();
    const piIsUp = sleep(HEAD_START_MS, true, { signal: session.signal }).catch(() => false);
    for (const [name, feature] of Object.entries(features)) {
      if (feature.enabled(session)) {
        session.background(`starting the ${name}`, async () => {
          if (await piIsUp) await feature.start?.(session);
        });
      } else {
        for (const tool of feature.tools) withdrawn.add(tool);
      }
    }
    if (withdrawn.size > 0) pi.setActiveTools(pi.getActiveTools().filter((tool) => !withdrawn.has(tool)));
  });

  // The closed session stays, so that a late event finds it closed and does not open another.
  pi.on("session_shutdown", () => current?.close());
}
