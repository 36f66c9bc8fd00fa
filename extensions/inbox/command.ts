/** `/inbox`: the board or dialogs on its own, and plain text with a word after it. */

import type { ExtensionCommandContext } from "@earendil-works/pi-coding-agent";
import { lazy } from "../lazy.ts";
import { messageOf } from "../text.ts";
import { answerFrom } from "./answer.ts";
import type { Inbox } from "./inbox.ts";
import { oneLine } from "./labels.ts";
import { itemText, listText } from "./plain.ts";
import type { Item } from "./wire.ts";

const USAGE =
  "Use /inbox, /inbox list, /inbox show <id>, /inbox answer <id> <text>, /inbox dismiss <id> or /inbox send <id>.";

export async function runCommand(inbox: Inbox, line: string, ctx: ExtensionCommandContext): Promise<void> {
  const { ui, signal } = inbox.session;
  try {
    inbox.refresh();
    const reply = await replyTo(inbox, line, ctx);
    if (reply) ui.notify(reply);
    // Print mode exits when the command returns, which would cut off the turn that an answer started.
    if (!ui.hasUI && !signal.aborted) await ctx.waitForIdle();
  } catch (error) {
    ui.notify(messageOf(error), "error");
  }
}

async function replyTo(inbox: Inbox, line: string, ctx: ExtensionCommandContext): Promise<string | undefined> {
  const { session, store } = inbox;
  const [, word = "", id = "", text = ""] = /^(\S*)\s*(\S*)\s*(.*)$/s.exec(line.trim()) ?? [];
  switch (word.toLowerCase()) {
    case "":
      if (!session.ui.hasUI || store.ids("all").length === 0) return listText(store);
      if (ctx.mode === "tui") await (await lazy(() => import("./board/board.ts"))).openBoard(inbox, ctx.ui);
      else await (await lazy(() => import("./dialogs.ts"))).openDialogs(inbox, ctx.ui);
      return undefined;
    case "list":
      return listText(store);
    case "show": {
      const item = find(inbox, id);
      return (await itemText(await inbox.repository(item), item)).text;
    }
    case "answer": {
      const item = find(inbox, id);
      return inbox.close(item, answerFrom(item, text));
    }
    case "dismiss":
      return inbox.close(find(inbox, id), null);
    case "send":
      return inbox.sendHere(find(inbox, id).id);
    default:
      throw new Error(USAGE);
  }
}

/** The start of an id will do, as it does for a commit. */
function find({ store }: Inbox, typed: string): Item {
  if (!typed) throw new Error(USAGE);
  const [id, ...others] = store.ids("all").filter((each) => each.toLowerCase().startsWith(typed.toLowerCase()));
  if (!id) throw new Error(`There is no item ${oneLine(typed)} in this repository's inbox. See /inbox list.`);
  if (others.length > 0) throw new Error(`Several items begin with ${typed}: ${[id, ...others].join(", ")}.`);
  return store.get(id);
}
