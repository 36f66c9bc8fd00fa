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
  send: "Send a waiting answer to this session",
};

export function registerInbox(pi: ExtensionAPI, sessionOf: SessionOf): Feature {
  const enabled: Feature["enabled"] = (session) => session.config.inbox.enabled;
  let running = false;
  let lastCall: Promise<unknown> = Promise.resolve();
  let opened: Inbox | undefined;
  const inboxOf = perSession(async (session) => {
    const { openInbox } = await lazy(() => import("./inbox.ts"));
    opened = await openInbox(session, { sendMessage: (...args) => pi.sendMessage(...args), isRunning: () => running });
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
      // Pi runs the calls of one message at the same time, and the user should read them in order.
      const call = lastCall.then(async () => {
        const { post } = await lazy(() => import("./post.ts"));
        return post(await inboxOf(session), unwrap(params));
      });
      lastCall = call.catch(() => {});
      const { id, text } = await call;
      return { content: [{ type: "text", text }], details: { id } };
    },
  });

  pi.registerCommand("inbox", {
    description: "Read and answer what the agent posted: list, show <id>, answer <id> <text>, dismiss <id>, send <id>",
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
    const session = sessionOf(ctx);
    await start(session).catch(() => {});
    opened?.collectOwn();
    if (enabled(session) && session.ui.hasUI) await opened?.collectAbandoned();
    return { message: opened?.outbox.take() };
  });
  pi.on("agent_start", () => {
    running = true;
  });
  pi.on("agent_before_settle", () => {
    opened?.collectOwn();
    opened?.outbox.send();
  });
  pi.on("agent_settled", ({ aborted }) => {
    running = false;
    if (!aborted) opened?.outbox.send();
    // A sub-agent may never be told that its session is over, and hears nothing between runs.
    if (opened && !opened.session.ui.hasUI) opened.presence.leave();
  });

  return { tools: [declaration.name], enabled, start };
}
