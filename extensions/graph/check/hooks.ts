/** Connects the note after an edit and the check after a run to Pi's events. Their code loads with the first run. */
import { homedir } from "node:os";
import { resolve } from "node:path";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { lazy } from "../../lazy.ts";
import { perSession, type Session, type SessionOf } from "../../session.ts";
import { waitFor } from "../../waiting.ts";
import { declarations } from "../declarations.ts";
import type { GraphService } from "../service.ts";
import type { Notes } from "./notes.ts";
import type { Messenger, RunCheck } from "./run-check.ts";

const MESSAGE_TYPE = "cgc-broken";
/** Any other tool, an extension's too, may change files. */
const READ_ONLY = new Set(["read", "grep", "find", "ls", ...Object.values(declarations).map(({ name }) => name)]);

interface Watchers {
  notes: Notes;
  check: RunCheck;
}

export function watchEdits(
  pi: ExtensionAPI,
  sessionOf: SessionOf,
  serviceOf: (session: Session) => Promise<GraphService>,
): void {
  const messageOf = (content: string) => ({ customType: MESSAGE_TYPE, content, display: false });
  const messengerOf = ({ ui }: Session): Messenger => ({
    // Kept in the session, it outlasts a reload. But print mode prints the answer only if that is the last message.
    tell: (text) => pi.sendMessage(messageOf(text), ui.hasUI ? { triggerTurn: false } : { deliverAs: "nextTurn" }),
    prompt: (text) => pi.sendMessage(messageOf(text), { triggerTurn: true, deliverAs: "followUp" }),
  });

  let loaded: Watchers | undefined;
  const watchersOf = perSession((session) => {
    const loading = (async () => {
      const service = await serviceOf(session);
      await lazy(() => import("../broken/broken.ts"));
      const { Notes } = await lazy(() => import("./notes.ts"));
      const { RunCheck } = await lazy(() => import("./run-check.ts"));
      loaded = { notes: new Notes(session, service), check: new RunCheck(session, service, messengerOf(session)) };
      return loaded;
    })();
    session.background("watching edits", () => loading);
    return loading.catch(() => undefined);
  });

  /** Resolves once the current run has been noted by the check. */
  let begun: Promise<unknown> | undefined;
  pi.on("agent_start", (_event, ctx) => {
    const session = sessionOf(ctx);
    const { enabled, check } = session.config.graph;
    if (!enabled || check === "off") return;
    const thisRun: Promise<unknown> = watchersOf(session).then(
      (watchers) => begun === thisRun && watchers?.check.begin(),
    );
    begun = thisRun;
  });

  // Pi blocks a tool whose handler throws, so nothing here may.
  pi.on("tool_call", async ({ toolName, toolCallId, input }, ctx) => {
    const session = sessionOf(ctx);
    if (!session.config.graph.enabled || READ_ONLY.has(toolName)) return;
    const path = (toolName === "edit" || toolName === "write") && "path" in input ? input.path : undefined;
    const file = typeof path === "string" ? fileOf(path, ctx.cwd) : undefined;
    const prepare = async (): Promise<void> => {
      await (file ? Promise.all([watchersOf(session), begun]) : begun);
      await loaded?.check.beforeChange(file);
      if (file) loaded?.notes.beforeEdit(toolCallId, file);
    };
    await untilEscape(prepare(), ctx);
  });

  pi.on("tool_result", async ({ toolCallId, isError, content }) => {
    const notes = (await loaded?.notes.afterTool(toolCallId, !isError)) ?? [];
    return notes.length > 0 ? { content: [...content, { type: "text", text: `\n${notes.join("\n")}` }] } : undefined;
  });

  pi.on("agent_end", () => loaded?.notes.forget());

  pi.on("agent_before_settle", async ({ entries, outcome }) => {
    const request = await loaded?.check.beforeEnd(outcome === "completed");
    if (!request) return undefined;
    return { entries: [...entries, { type: "custom_message", ...messageOf(request) }], continue: true };
  });

  pi.on("agent_settled", ({ aborted }) => {
    begun = undefined;
    return loaded?.check.end(aborted);
  });
}

function untilEscape(work: Promise<void>, { signal }: ExtensionContext): Promise<void> {
  return waitFor(work, Number.POSITIVE_INFINITY, signal).catch(() => {});
}

/** The file that a tool's path names, resolved as Pi's own `edit` and `write` resolve it. */
function fileOf(path: string, cwd: string): string {
  return resolve(cwd, path.replace(/^@/, "").replace(/^~(?=[/\\])/, homedir));
}
