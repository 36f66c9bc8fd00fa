/** What a session can show. A replaced `ctx` throws on any access, so all of this goes quiet once the session ends. */
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { printable } from "./text.ts";
import { wrapUnderIndent } from "./wrap.ts";

/** Pi draws a notice one column in from each edge. */
const NOTICE_PADDING = 2;

export interface Ui {
  /** False in print and JSON modes, where notices go to stderr and no dialog can be answered. */
  hasUI: boolean;
  notify(message: string, type?: "info" | "warning" | "error"): void;
  /** A notice of several rows. In a terminal, a long row is wrapped under its own start. */
  notifyRows(text: string): void;
  /** At most once in a Pi session, `/reload` included. By default a warning, since one `info` overwrites another. */
  notifyOnce(key: string, message: string, type?: "info" | "warning"): void;
  status(key: string, text: string | undefined): void;
  /** The first option is preselected, so make it the safe one. Undefined: dismissed, no UI, or aborted. */
  choose(title: string, options: string[], signal?: AbortSignal): Promise<string | undefined>;
}

// Kept on the process, since `/reload` evaluates this module again within the same Pi session.
const holder = globalThis as Record<symbol, { shown: Set<string>; hasUI: boolean } | undefined>;
const key = Symbol.for("pi-cgc.notices.v1");
holder[key] ??= { shown: new Set(), hasUI: false };
const wholeProcess = holder[key];
const { shown } = wholeProcess;

export function createUi(ctx: ExtensionContext, closed: AbortSignal): Ui {
  const { hasUI, mode, ui } = ctx;
  const sessionId = ctx.sessionManager.getSessionId();
  wholeProcess.hasUI ||= hasUI;

  const notify: Ui["notify"] = (message, type = "info") => {
    if (closed.aborted) return;
    if (hasUI) ui.notify(printable(message), type);
    // A sub-session has no UI either, and its stderr is the terminal that its parent is drawing on.
    else if (!wholeProcess.hasUI) process.stderr.write(`${printable(message)}\n`);
  };

  return {
    hasUI,
    notify,
    notifyRows(text) {
      const width = mode === "tui" ? process.stdout.columns - NOTICE_PADDING : Number.POSITIVE_INFINITY;
      const lines = printable(text).split("\n");
      notify(lines.flatMap((line) => wrapUnderIndent(line, width)).join("\n"));
    },
    notifyOnce(name, message, type = "warning") {
      const id = `${sessionId} ${name}`;
      if (closed.aborted || shown.has(id)) return;
      shown.add(id);
      notify(message, type);
    },
    status(name, text) {
      if (!closed.aborted) ui.setStatus(name, text && printable(text));
    },
    async choose(title, options, signal) {
      const stop = signal ? AbortSignal.any([closed, signal]) : closed;
      if (!hasUI || stop.aborted) return undefined;
      const choice = await ui.select(printable(title), options, { signal: stop });
      // Over RPC an answer can still arrive after the session that asked has gone.
      return stop.aborted ? undefined : choice;
    },
  };
}
