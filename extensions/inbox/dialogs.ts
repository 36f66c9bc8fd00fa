/** The inbox over RPC, where there are only select and input dialogs, and no clipboard of ours to copy to. */
import type { ExtensionUIContext } from "@earendil-works/pi-coding-agent";
import { messageOf } from "../text.ts";
import { parseReply } from "./answer.ts";
import { type Card, type CodeCard, type NoticeCard, pinnedLines } from "./card.ts";
import { fetchCommit } from "./fetch.ts";
import type { Inbox } from "./inbox.ts";
import { OWN_WORDS, oneLine, optionLabel, optionsOf, reference } from "./labels.ts";
import { permalink, permalinkWarning } from "./permalink.ts";
import { codeText, itemText, listText, summary } from "./plain-text.ts";
import type { GitRepository } from "./repository.ts";
import type { Item } from "./wire.ts";

type Dialogs = Pick<ExtensionUIContext, "input">;

/** One row of a select dialog. */
interface DialogAction {
  label: string;
  /** Returns what to tell the user. */
  run(): Promise<string | undefined>;
}

export async function openDialogs(inbox: Inbox, dialogs: Dialogs): Promise<void> {
  const { ui } = inbox.session;
  const { open, problems } = inbox.store.pending();
  if (open.length === 0) return ui.notify(listText(inbox.store));
  if (problems.length > 0) ui.notify(problems.map(oneLine).join("\n"), "warning");
  const labels = open.map(summary);
  const chosen = await ui.choose("Inbox", labels);
  const item = open.find((_, index) => labels[index] === chosen);
  if (item) await showItem(inbox, dialogs, item);
}

/** Shows the item again after each action, until it is closed or the user cancels. */
async function showItem(inbox: Inbox, dialogs: Dialogs, item: Item): Promise<void> {
  const { ui } = inbox.session;
  while (!inbox.store.get(item.id).answer) {
    const repository = await inbox.repository(item);
    const { text, cards } = await itemText(repository, item);
    const actions = [
      ...closingActions(inbox, dialogs, item),
      ...cards.flatMap((card) => cardActions(repository, card)),
    ];
    const labels = new Set(actions.map(({ label }) => label));
    const chosen = await ui.choose(text, [...labels]);
    const action = actions.find(({ label }) => label === chosen);
    if (!action) return;
    try {
      const notice = await action.run();
      if (notice) ui.notify(notice);
    } catch (error) {
      ui.notify(messageOf(error), "error");
    }
  }
}

function closingActions(inbox: Inbox, dialogs: Dialogs, item: Item): DialogAction[] {
  const { signal } = inbox.session;
  async function askForReply(): Promise<string | undefined> {
    const typed = await dialogs.input(oneLine(item.title), "Your answer", { signal });
    if (typed === undefined || signal.aborted) return undefined;
    return inbox.answer(item, parseReply(item, typed));
  }

  const actions: DialogAction[] = optionsOf(item).map((option, index) => ({
    label: optionLabel(option, index),
    run: () => inbox.answer(item, option),
  }));
  const type = item.response?.type ?? "text";
  if (type === "text") actions.push({ label: "Reply", run: askForReply });
  if (type === "choice") actions.push({ label: OWN_WORDS, run: askForReply });
  if (type === "done") actions.push({ label: "Done", run: () => inbox.answer(item, "done") });
  return [...actions, { label: "Dismiss", run: () => inbox.dismiss(item) }];
}

function cardActions(repository: GitRepository, card: Card): DialogAction[] {
  return card.kind === "code" ? codeActions(repository, card) : remedyActions(repository, card);
}

function codeActions(repository: GitRepository, card: CodeCard): DialogAction[] {
  async function showPermalink(): Promise<string> {
    const link = permalink(repository, card.block);
    const warning = await permalinkWarning(repository, card.block);
    return warning ? `${warning}\n${link}` : link;
  }

  const name = reference(card.block);
  const actions: DialogAction[] = [
    { label: `Whole file: ${name}`, run: async () => codeText(card, { first: 1, last: card.lines.length }) },
    { label: `Lines to copy: ${name}`, run: async () => pinnedLines(card).join("\n") },
  ];
  if (card.block.sha) actions.push({ label: `Permalink: ${name}`, run: showPermalink });
  return actions;
}

function remedyActions(repository: GitRepository, { block, remedy }: NoticeCard): DialogAction[] {
  switch (remedy) {
    case "fetch":
      return [
        { label: `Fetch: ${reference(block)}`, run: () => fetchCommit(repository, block).then(() => "Fetched.") },
      ];
    case "retry":
      // The next dialog reads the card again, which is all that a retry is.
      return [{ label: `Retry: ${reference(block)}`, run: async () => undefined }];
    case undefined:
      return [];
  }
}
