/** The inbox: the agent posts a question that points at exact lines, works on, and gets the answer later. */

import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { Text } from "@earendil-works/pi-tui";
import type { Feature } from "../feature.ts";
import { lazy } from "../lazy.ts";
import { perSession, type SessionOf } from "../session.ts";
import { SerialQueue } from "../waiting.ts";
import type { Inbox } from "./inbox.ts";
import { MESSAGE_TYPE, printableLines } from "./labels.ts";
import { argumentsOf, declaration, postedIds } from "./tool.ts";

const SUBCOMMANDS = {
  list: "The open items",
  show: "One item",
  answer: "Answer an item",
  dismiss: "Close an item unanswered",
  send: "Send a waiting answer to this session",
};

export function registerInbox(pi: ExtensionAPI, sessionOf: SessionOf): Feature {
  const enabled: Feature["enabled"] = (session) => session.config.inbox.enabled;
  const toolCalls = new SerialQueue();
  let isRunning = false;
  let earlierPosts: string[] = [];
  let openedInbox: Inbox | undefined;

  const inboxOf = perSession(async (session) => {
    const { openInbox } = await lazy(() => import("./inbox.ts"));
    openedInbox = await openInbox(session, {
      sendMessage: (...args) => pi.sendMessage(...args),
      isRunning: () => isRunning,
      earlierPosts: () => earlierPosts,
    });
    return openedInbox;
  });
  const start = perSession(async (session) => {
    // Without a UI there is no count to show, and no turn can start between runs.
    if (!enabled(session) || !session.ui.hasUI) return;
    const inbox = await inboxOf(session);
    await inbox.watch();
  });

  pi.registerTool({
    ...declaration,
    async execute(_id, params, _signal, _onUpdate, ctx) {
      const session = sessionOf(ctx);
      if (!enabled(session)) throw new Error("Ask the user directly. The inbox is off: inbox.enabled is false.");
      // Pi runs the calls of one message at the same time, and the user should read them in order.
      const { id, text } = await toolCalls.add(async () => {
        const { post } = await lazy(() => import("./post.ts"));
        return post(await inboxOf(session), argumentsOf(params));
      });
      return { content: [{ type: "text", text }], details: { id } };
    },
  });

  pi.registerCommand("inbox", {
    description: "Read and answer what the agent posted: list, show <id>, answer <id> <text>, dismiss <id>, send <id>",
    getArgumentCompletions: (prefix) =>
      Object.entries(SUBCOMMANDS)
        .filter(([name]) => name.startsWith(prefix) && name !== prefix)
        .map(([name, description]) => ({ value: name, label: name, description })),
    async handler(line, ctx) {
      const [inbox, { runCommand }] = await Promise.all([inboxOf(sessionOf(ctx)), lazy(() => import("./command.ts"))]);
      await runCommand(inbox, line, ctx);
    },
  });

  // An answer is drawn as plain text. It quotes the post, whose Markdown may be more than Pi's renderer can take.
  pi.registerMessageRenderer(MESSAGE_TYPE, ({ content }, _options, theme) => {
    return new Text(printableLines(String(content)), 1, 1, (row) => theme.bg("customMessageBg", row));
  });

  pi.on("session_start", (_event, ctx) => {
    earlierPosts = postedIds(ctx.sessionManager.getBranch());
  });

  // An answer waits in our outbox and not in Pi's queue, which Escape empties and a crash forgets.
  pi.on("before_agent_start", async (_event, ctx) => {
    const session = sessionOf(ctx);
    // The first prompt can come before the background start, which is also what reports a failure.
    await start(session).catch(() => {});
    // A conversation that is continued in print mode has not opened the inbox yet.
    if (enabled(session) && earlierPosts.length > 0) await inboxOf(session).catch(() => {});
    if (!openedInbox) return undefined;

    const { router } = openedInbox;
    await router.collectOwnAnswers();
    // A sub-agent has no UI, and must not take an answer that is meant for its parent.
    if (!session.ui.hasUI) await router.resumeListening();
    else if (enabled(session)) await router.collectUnclaimedAnswers();
    return { message: router.outbox.take() };
  });
  pi.on("agent_start", () => {
    isRunning = true;
  });
  pi.on("agent_before_settle", async () => {
    await openedInbox?.router.collectOwnAnswers();
    openedInbox?.router.outbox.send();
  });
  pi.on("agent_settled", ({ aborted }) => {
    isRunning = false;
    if (!openedInbox) return;
    if (!aborted) openedInbox.router.outbox.send();
    // A sub-agent may never be told that its session is over, and hears nothing between runs.
    if (!openedInbox.session.ui.hasUI) openedInbox.router.stopListening();
  });

  return { tools: [declaration.name], enabled, start };
}
