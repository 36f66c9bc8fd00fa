/** Connects the live trace to Pi: the `trace_request` tool, `/trace` and the skill. */
import { fileURLToPath } from "node:url";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { Text } from "@earendil-works/pi-tui";
import type { Feature } from "../feature.ts";
import { lazy } from "../lazy.ts";
import { perSession, type Session, type SessionOf } from "../session.ts";
import { printable } from "../text.ts";
import { renderReport } from "./report/render.ts";
import { TracedRepository } from "./repository.ts";
import { description, parameters, TOOL } from "./tool.ts";
import type { FindDefinitions, Tracer } from "./tracer.ts";

const withoutGraph: FindDefinitions = () => Promise.reject(new Error("the graph is not available"));

const SUBCOMMANDS = ["pause", "continue", "stop"];

const enabled = perSession(
  ({ config, cwd }) => config.trace.enabled && new TracedRepository(cwd).nearestPackage !== undefined,
);

function whyOff({ config }: Session): string {
  if (!config.trace.enabled) return "Set trace.enabled to true to trace a request. Tracing is off.";
  return "Start Pi in a folder that has a package.json to trace a request. This workspace has none.";
}

export function registerTrace(pi: ExtensionAPI, sessionOf: SessionOf, locate: FindDefinitions = withoutGraph): Feature {
  let loaded: Tracer | undefined;
  const tracerOf = perSession(async (session) => {
    const { Tracer } = await lazy(() => import("./tracer.ts"));
    loaded = new Tracer(session, locate);
    return loaded;
  });

  pi.registerTool({
    name: TOOL,
    label: "Trace request",
    description,
    parameters,
    // An edit in the same batch must land before the server loads the file.
    executionMode: "sequential",
    async execute(_id, call, signal, _onUpdate, ctx) {
      const session = sessionOf(ctx);
      // Without a `session_start`, which Pi's SDK can skip, the tool was never withdrawn.
      if (!enabled(session)) throw new Error(whyOff(session));
      const tracer = await tracerOf(session);
      const { text, details } = await tracer.call(call, signal);
      return { content: [{ type: "text", text }], details, isError: details.code !== undefined };
    },
    renderCall({ action, request, entry }, theme) {
      const words = [action, request?.method, request?.path?.split("?")[0], entry && `on ${entry}`].filter(Boolean);
      const line = `${theme.fg("toolTitle", theme.bold(TOOL))} ${theme.fg("accent", printable(words.join(" ")))}`;
      return new Text(line, 0, 0);
    },
    renderResult: ({ content: [first] }, { expanded }, theme) =>
      renderReport(first?.type === "text" ? first.text : "", theme, expanded),
  });

  pi.registerCommand("trace", {
    description: "Show the traced request, or pause, continue or stop it",
    // A word that is already whole is not offered, or Enter would complete it instead of running it.
    getArgumentCompletions: (prefix) =>
      SUBCOMMANDS.filter((word) => word.startsWith(prefix) && word !== prefix).map((value) => ({
        value,
        label: value,
      })),
    async handler(args, ctx) {
      const session = sessionOf(ctx);
      const word = args.trim().toLowerCase();
      if (!enabled(session)) return session.ui.notify(whyOff(session), "warning");
      if (word && !SUBCOMMANDS.includes(word)) {
        const advice = `Use /trace alone, or with one of: ${SUBCOMMANDS.join(", ")}.`;
        return session.ui.notify(`${advice} There is no /trace ${word}.`, "warning");
      }
      const tracer = await tracerOf(session);
      await tracer.command(word);
    },
  });

  // The skill is offered here and not in the manifest, so that it costs no tokens where the tool is off.
  pi.on("resources_discover", (_event, ctx) => ({
    skillPaths: enabled(sessionOf(ctx)) ? [fileURLToPath(new URL("../../skills/trace-request", import.meta.url))] : [],
  }));
  pi.on("agent_start", () => loaded?.clearFinishedStatus());
  // With no UI nobody can type /trace stop, and a sub-session is never shut down: its server would keep Pi running.
  pi.on("agent_settled", (_event, ctx) => (ctx.hasUI ? undefined : loaded?.stop()));

  return {
    tools: [TOOL],
    enabled,
    async start(session) {
      const { endOrphanedServers } = await lazy(() => import("./server/records.ts"));
      const notices = await endOrphanedServers(session);
      if (notices.length > 0) session.ui.notifyOnce("trace records", notices.join("\n"));
    },
  };
}
