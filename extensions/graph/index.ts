/** Connects the graph to Pi: its tools, their subcommands and the checks of edits. Nothing loads before its use. */
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { Text } from "@earendil-works/pi-tui";
import type { TSchema } from "typebox";
import type { Completion, Feature, IndexAccess, Subcommand } from "../feature.ts";
import { lazy, loadGradually } from "../lazy.ts";
import { perSession, type Session, type SessionOf } from "../session.ts";
import { messageOf, printable } from "../text.ts";
import { waitFor } from "../waiting.ts";
import { watchEdits } from "./check/hooks.ts";
import type { GraphCommand } from "./commands.ts";
import { declarations, MAP_SECTIONS, PARTS, type Requests, type Tool } from "./declarations.ts";
import { type CommandEntry, renderAnswer, renderCall, renderEntry } from "./render.ts";
import type { DefinitionLocation } from "./service.ts";
import { USAGE } from "./usage.ts";

const ENTRY = "cgc-graph";
const OFF = "The graph tools are off: graph.enabled is false.";
const PROGRESS_EVERY_MS = 500;
/** The first completion loads the graph. That goes on after this wait, and a later key gets the names. */
const COMPLETION_MS = 2000;

export interface GraphFeature extends Feature {
  /** A name's definitions. Throws a plain reason when the graph is off or cannot answer. */
  locate(session: Session, name: string, signal?: AbortSignal): Promise<DefinitionLocation[]>;
}

export function registerGraph(pi: ExtensionAPI, sessionOf: SessionOf, index: IndexAccess): GraphFeature {
  const enabled: Feature["enabled"] = (session) => session.config.graph.enabled;
  const serviceOf = perSession(async (session) => {
    if (!enabled(session)) throw new Error(OFF);
    await loadGradually("graph/service");
    return new (await lazy(() => import("./service.ts"))).GraphService(session, index);
  });
  /** A question will need the parser's thread, which starts on another core while the rest loads. */
  const startedServiceOf = perSession(async (session) => {
    if (enabled(session)) (await lazy(() => import("../code/read/threads.ts"))).startThread(session.signal);
    return serviceOf(session);
  });

  async function ask<T extends Tool>(
    session: Session,
    tool: T,
    request: Requests[T],
    show: (progress: string) => void,
    signal?: AbortSignal,
  ) {
    let shownAt = Date.now();
    let answered = false;
    // Parsing goes on after an answer that gave up waiting for it.
    const onProgress = (done: number, total: number): void => {
      if (answered || Date.now() - shownAt < PROGRESS_EVERY_MS) return;
      shownAt = Date.now();
      show(`parsing ${done} of ${total} files`);
    };
    try {
      return await (await startedServiceOf(session)).answer(tool, request, {
        signal: signalFor(session, signal),
        onProgress,
      });
    } finally {
      answered = true;
    }
  }

  for (const tool of Object.keys(declarations) as Tool[]) {
    pi.registerTool<TSchema>({
      ...declarations[tool],
      async execute(_id, request, signal, onUpdate, ctx) {
        const show = (text: string): void => onUpdate?.({ content: [{ type: "text", text }], details: {} });
        const { text, details } = await ask(sessionOf(ctx), tool, request as Requests[Tool], show, signal);
        return { content: [{ type: "text", text }], details };
      },
      renderCall: (args, theme) => renderCall(declarations[tool].name, args, theme),
      renderResult({ content: [first] }, { expanded }, theme, { isError }) {
        const text = first?.type === "text" ? first.text : "";
        return isError ? new Text(theme.fg("error", printable(text)), 0, 0) : renderAnswer(text, theme, expanded);
      },
    });
  }

  // An entry is drawn like a tool's result, and stays out of the model's context.
  pi.registerEntryRenderer<CommandEntry>(ENTRY, ({ data }, { expanded }, theme) =>
    renderEntry(data ?? { text: "" }, theme, expanded),
  );

  /** Whatever keeps the graph from loading is reported by the command itself. */
  async function completeName(typed: string, session: Session): Promise<Completion[]> {
    const choices = startedServiceOf(session).then((service) => service.complete(typed));
    return (await waitFor(choices, COMPLETION_MS).catch(() => undefined)) ?? [];
  }

  const subcommand = (command: GraphCommand, declared: Omit<Subcommand, "run">): Subcommand => ({
    ...declared,
    usage: USAGE[command],
    async run(line, session, { mode }) {
      const { ui, signal } = session;
      const request = (await lazy(() => import("./commands.ts"))).readCommand(command, line);
      if (typeof request === "string") return ui.notify(request, "warning");
      try {
        const { text } = await ask(session, command, request, (progress) => ui.status(ENTRY, progress));
        if (mode === "tui" && !signal.aborted)
          pi.appendEntry(ENTRY, { version: 1, command: `/cgc ${command} ${line}`.trim(), text });
        else ui.notify(text);
      } catch (error) {
        ui.notify(messageOf(error), "warning");
      } finally {
        ui.status(ENTRY, undefined);
      }
    },
  });

  watchEdits(pi, sessionOf, serviceOf);

  return {
    tools: Object.values(declarations).map(({ name }) => name),
    enabled,
    subcommands: {
      symbol: subcommand("symbol", {
        description: "Show a definition, its callers and callees",
        flags: PARTS.map((part) => `--${part}`),
        valueFlags: ["--limit"],
        completeName,
      }),
      impact: subcommand("impact", {
        description: "Show what your edits or a symbol affect",
        valueFlags: ["--base", "--head", "--depth"],
        completeName,
      }),
      path: subcommand("path", { description: "Show how one function reaches another", completeName }),
      explore: subcommand("explore", { description: "Find code by what it does", valueFlags: ["--budget"] }),
      map: subcommand("map", {
        description: "Show parts, cycles, unused code or routes",
        flags: MAP_SECTIONS.map((section) => `--${section}`),
        valueFlags: ["--budget"],
      }),
    },
    locate: async (session, name, signal) =>
      (await startedServiceOf(session)).locate(name, { signal: signalFor(session, signal) }),
  };
}

function signalFor(session: Session, signal: AbortSignal | undefined): AbortSignal {
  return signal ? AbortSignal.any([session.signal, signal]) : session.signal;
}
