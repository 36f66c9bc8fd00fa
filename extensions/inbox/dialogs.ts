/** The inbox over RPC, where there are only select and input dialogs, and no clipboard of ours to copy to. */
import type { ExtensionUIContext } from "@earendil-works/pi-coding-agent";
import { messageOf } from "../text.ts";
import { answerFrom } from "./answer.ts";
import { type Card, pinnedLines } from "./card.ts";
import type { Inbox } from "./inbox.ts";
import { numbered, OWN_WORDS, oneLine, optionsOf, reference } from "./labels.ts";
import { codeText, itemText, listText, summary } from "./plain.ts";
import { permalink, permalinkWarning, type Repository } from "./repository.ts";
import { fetchSource } from "./source.ts";
import type { Item } from "./wire.ts";

type Dialogs = Pick<ExtensionUIContext, "input">;
/** A label, and what choosing it does. What that returns is shown to the user. */
type Action = [string, () => Promise<string | undefined>];

export async function openDialogs(inbox: Inbox, dialogs: Dialogs): Promise<void> {
  const { ui } = inbox.session;
  const { items, problems } = inbox.store.list("open");
  if (items.length === 0) return ui.notify(listText(inbox.store));
  if (problems.length > 0) ui.notify(problems.map(oneLine).join("\n"), "warning");
  const labels = items.map(summary);
  const item = items[labels.indexOf((await ui.choose("Inbox", labels)) ?? "")];
  while (item && !inbox.store.get(item.id).answer) {
    const repository = await inbox.repository(item);
    const { text, cards } = await itemText(repository, item);
    const actions = new Map([...closers(inbox, dialogs, item), ...cards.flatMap((card) => tools(repository, card))]);
    const action = actions.get((await ui.choose(text, [...actions.keys()])) ?? "");
    if (!action) return;
    await action().then(
      (reply) => reply && ui.notify(reply),
      (error) => ui.notify(messageOf(error), "error"),
    );
  }
}

function closers(inbox: Inbox, dialogs: Dialogs, item: Item): Action[] {
  const { signal } = inbox.session;
  const answer = (text: string): Promise<string> => inbox.close(item, answerFrom(item, text));
  const reply = async (): Promise<string | undefined> => {
    const text = await dialogs.input(oneLine(item.title), "Your answer", { signal });
    return text === undefined || signal.aborted ? undefined : answer(text);
  };
  const options = optionsOf(item);
  const actions = numbered(options).map((label, index): Action => [label, () => answer(options[index] ?? "")]);
  const type = item.response?.type ?? "text";
  if (type === "text") actions.push(["Reply", reply]);
  if (type === "choice") actions.push([OWN_WORDS, reply]);
  if (type === "done") actions.push(["Done", () => answer("")]);
  return [...actions, ["Dismiss", () => inbox.close(item, null)]];
}

function tools(repository: Repository, card: Card): Action[] {
  const name = reference(card.block);
  if (card.kind === "code") {
    const link = async (): Promise<string> =>
      [await permalinkWarning(repository, card.block), permalink(repository, card.block)].filter(Boolean).join("\n");
    const actions: Action[] = [
      [`Whole file: ${name}`, async () => codeText(card, { first: 1, last: card.lines.length })],
      [`Lines to copy: ${name}`, async () => pinnedLines(card).join("\n")],
    ];
    return card.block.sha ? [...actions, [`Permalink: ${name}`, link]] : actions;
  }
  // The dialog that follows reads the card again, which is all that a retry is.
  if (card.offer === "retry") return [[`Retry: ${name}`, async () => undefined]];
  return card.offer ? [[`Fetch: ${name}`, () => fetchSource(repository, card.block).then(() => "Fetched.")]] : [];
}
