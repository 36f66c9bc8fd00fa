/** `/inbox`: the board or dialogs on its own, and plain text with a subcommand. */

import type { ExtensionCommandContext } from "@earendil-works/pi-coding-agent";
import { lazy } from "../lazy.ts";
import { messageOf } from "../text.ts";
import { parseAnswer } from "./answer.ts";
import type { Inbox } from "./inbox.ts";
import { oneLine } from "./labels.ts";
import { itemText, listText } from "./plain-text.ts";
import type { Item } from "./wire.ts";

const USAGE =
  "Use /inbox, /inbox list, /inbox show <id>, /inbox answer <id> <text>, /inbox dismiss <id> or /inbox send <id>.";

export async function runCommand(inbox: Inbox, line: string, ctx: ExtensionCommandContext): Promise<void> {
  const { ui, signal } = inbox.session;
  try {
    inbox.refresh();
    const canBrowse = ui.hasUI && inbox.store.ids("all").length > 0;
    if (line.trim() === "" && canBrowse) await browse(inbox, ctx);
    else ui.notify(await runSubcommand(inbox, line));
    // Print mode exits when the command returns, which would cut off the turn that an answer started.
    if (!ui.hasUI && !signal.aborted) await ctx.waitForIdle();
  } catch (error) {
    ui.notify(messageOf(error), "error");
  }
}

async function browse(inbox: Inbox, ctx: ExtensionCommandContext): Promise<void> {
  if (ctx.mode === "tui") {
    const { openBoard } = await lazy(() => import("./board/board.ts"));
    return openBoard(inbox, ctx.ui);
  }
  const { openDialogs } = await lazy(() => import("./dialogs.ts"));
  return openDialogs(inbox, ctx.ui);
}

/** Returns what to tell the user. */
async function runSubcommand(inbox: Inbox, line: string): Promise<string> {
  const [, subcommand = "", id = "", rest = ""] = /^(\S*)\s*(\S*)\s*(.*)$/s.exec(line.trim()) ?? [];
  switch (subcommand.toLowerCase()) {
    case "":
    case "list":
      return listText(inbox.store);
    case "show": {
      const item = findItem(inbox, id);
      const { text } = await itemText(await inbox.repository(item), item);
      return text;
    }
    case "answer": {
      const item = findItem(inbox, id);
      return inbox.answer(item, parseAnswer(item, rest));
    }
    case "dismiss":
      return inbox.dismiss(findItem(inbox, id));
    case "send":
      return inbox.sendHere(findItem(inbox, id).id);
    default:
      throw new Error(USAGE);
  }
}

/** The start of an id is enough, as it is for a commit. */
function findItem({ store }: Inbox, prefix: string): Item {
  if (!prefix) throw new Error(USAGE);
  const matches = store.ids("all").filter((id) => id.toLowerCase().startsWith(prefix.toLowerCase()));
  const [id] = matches;
  if (!id) throw new Error(`Run /inbox list to see the ids. There is no item ${oneLine(prefix)} in this repository.`);
  if (matches.length > 1) throw new Error(`Type more of the id. These begin with ${prefix}: ${matches.join(", ")}.`);
  return store.get(id);
}
