/** The inbox: the agent posts a question that points at exact lines, works on, and gets the answer later. */

import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { Text } from "@earendil-works/pi-tui";
import type { Feature } from "../feature.ts";
import { lazy } from "../lazy.ts";
import { perSession, type SessionOf } from "../session.ts";
import type { Inbox } from "./inbox.ts";
import { MESSAGE_TYPE, paragraphs } from "./labels.ts";
import { declaration, unwrap } from "./tool.ts";

const WORDS = {
  list: "The open items",
  show: "One item",
  answer: "Answer an item",
  dismiss: "Close an item unanswered",
};

export function registerInbox(pi: ExtensionAPI, sessionOf: SessionOf): Feature {
  const enabled: Feature["enabled"] = (session) => session.config.inbox.enabled;
  let running = false;
  let opened: Inbox | undefined;
  const inboxOf = perSession(async (session) => {
    opened = (await lazy(() => import("./inbox.ts"))).openInbox(session, pi, () => running);
    return opened;
  });
  const start = perSession(async (session) => {
    // With no UI there is no count to show, and a sub-agent must not take an answer that is meant for its parent.
    if (enabled(session) && session.ui.hasUI) await (await inboxOf(session)).watch();
  });

  pi.registerTool({
    ...declaration,
    async execute(_id, params, _signal, _onUpdate, ctx) {
      const session = sessionOf(ctx);
      if (!enabled(session)) throw new Error("The inbox is off: inbox.enabled is false.");
      const { post } = await lazy(() => import("./post.ts"));
      const { id, text } = await post(await inboxOf(session), unwrap(params));
      return { content: [{ type: "text", text }], details: { id } };
    },
  });

  pi.registerCommand("inbox", {
    description: "Read and answer what the agent posted: list, show <id>, answer <id> <text>, dismiss <id>",
    getArgumentCompletions: (prefix) =>
      Object.entries(WORDS)
        .filter(([word]) => word.startsWith(prefix) && word !== prefix)
        .map(([word, description]) => ({ value: word, label: word, description })),
    async handler(line, ctx) {
      const [inbox, { runCommand }] = await Promise.all([inboxOf(sessionOf(ctx)), lazy(() => import("./command.ts"))]);
      await runCommand(inbox, line, ctx);
    },
  });

  // As plain text: it quotes the post, whose Markdown may be more than Pi's renderer can take.
  pi.registerMessageRenderer(MESSAGE_TYPE, ({ content }, _options, theme) => {
    return new Text(paragraphs(String(content)), 1, 1, (row) => theme.bg("customMessageBg", row));
  });

  // An answer waits in our outbox and not in Pi's queue, which Escape empties and a crash forgets.
  pi.on("before_agent_start", async (_event, ctx) => {
    // The first prompt can come before the background start, which is also what reports a failure.
    await start(sessionOf(ctx)).catch(() => {});
    return { message: opened?.outbox.take() };
  });
  pi.on("agent_start", () => {
    running = true;
  });
  pi.on("agent_before_settle", () => opened?.outbox.send());
  pi.on("agent_settled", ({ aborted }) => {
    running = false;
    if (!aborted) opened?.outbox.send();
  });

  return { tools: [declaration.name], enabled, start };
}
