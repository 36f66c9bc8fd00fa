/** Items as plain text, for every mode of Pi. */
import { plural } from "../text.ts";
import {
  type Card,
  type CardRange,
  type CodeCard,
  compareCard,
  isPinned,
  loadCard,
  printableCode,
  withContext,
} from "./card.ts";
import {
  age,
  linkText,
  NEEDS_UPDATE,
  numbered,
  oneLine,
  optionsOf,
  originDetails,
  originLabel,
  printableLines,
  reference,
  statusText,
} from "./labels.ts";
import type { GitRepository } from "./repository.ts";
import type { ItemStore } from "./store.ts";
import type { Item, ItemBlock } from "./wire.ts";

const REMEDIES = { fetch: "Run git fetch, or choose Fetch in /inbox.", retry: "Retry by showing the item again." };

export function summary(item: Item): string {
  const details = [statusText(item), age(item), originLabel(item)].filter(Boolean);
  return `${item.id}  ${oneLine(item.title)}  (${details.join(", ")})`;
}

export function listText(store: ItemStore): string {
  const { open, undelivered, problems } = store.pending();
  const heading = open.length > 0 ? `${plural(open.length, "open item")}:` : "No open items in the inbox.";
  const rows = [heading, ...open.map(summary), ...problems.map(oneLine)];
  if (undelivered.length > 0) {
    rows.push("Run /inbox send <id> to give this session an answer that no agent has yet:");
    rows.push(...undelivered.map(summary));
  }
  return rows.join("\n");
}

export async function itemText(repository: GitRepository, item: Item): Promise<{ text: string; cards: Card[] }> {
  const blocks = await Promise.all(item.blocks.map((block) => blockText(repository, block)));
  const heading = `${summary(item)}\n${originDetails(item)}`.trimEnd();
  const options = numbered(optionsOf(item)).join("\n");
  const parts = [heading, ...blocks.map(({ text }) => text), options];
  return { text: parts.filter(Boolean).join("\n\n"), cards: blocks.flatMap(({ card }) => card ?? []) };
}

async function blockText(repository: GitRepository, block: ItemBlock): Promise<{ text: string; card?: Card }> {
  switch (block.type) {
    case "markdown":
      return { text: printableLines(block.text) };
    case "link":
      return { text: linkText(block) };
    case "unknown":
      return { text: NEEDS_UPDATE };
    case "code": {
      const card = await loadCard(repository, block);
      return { card, text: await cardText(repository, card) };
    }
  }
}

async function cardText(repository: GitRepository, card: Card): Promise<string> {
  if (card.kind === "notice") {
    const notice = card.remedy ? `${REMEDIES[card.remedy]} ${card.notice}` : card.notice;
    return `${reference(card.block)}\n${notice}`;
  }
  const { note } = await compareCard(repository, card);
  return `${codeText(card, withContext(card))}\n${note}`;
}

export function codeText(card: CodeCard, range: CardRange): string {
  const digits = String(range.last).length;
  const rows = printableCode(card, range).map((text, index) => {
    const line = range.first + index;
    const marker = isPinned(card, line) ? ">" : " ";
    return `${marker} ${String(line).padStart(digits)} | ${text}`;
  });
  return [reference(card.block), ...rows].join("\n");
}
