/** Items as plain text, for every mode of Pi. */
import { plural } from "../text.ts";
import { type Card, type CodeCard, drawable, driftNote, isPinned, loadCard, type Range, withContext } from "./card.ts";
import {
  age,
  askedBy,
  awaitsDelivery,
  linkText,
  NEWER,
  numbered,
  oneLine,
  optionsOf,
  paragraphs,
  reference,
  standing,
  whereAsked,
} from "./labels.ts";
import type { Repository } from "./repository.ts";
import type { Store } from "./store.ts";
import type { Block, Item } from "./wire.ts";

export function summary(item: Item): string {
  const details = [standing(item), age(item), whereAsked(item)].filter(Boolean);
  return `${item.id}  ${oneLine(item.title)}  (${details.join(", ")})`;
}

export function listText(store: Store): string {
  const { items, problems } = store.list("open");
  const heading = items.length > 0 ? `${plural(items.length, "open item")}:` : "No open items in the inbox.";
  const rows = [heading, ...items.map(summary), ...problems.map(oneLine)];
  const waiting = store.list("unsent").items.filter(awaitsDelivery);
  if (waiting.length > 0) rows.push("Answers that no agent has yet (/inbox send <id> sends one to this session):");
  return [...rows, ...waiting.map(summary)].join("\n");
}

export async function itemText(repository: Repository, item: Item): Promise<{ text: string; cards: Card[] }> {
  const parts = await Promise.all(item.blocks.map((block) => blockText(repository, block)));
  const heading = `${summary(item)}\n${askedBy(item)}`.trimEnd();
  const text = [heading, ...parts.map((part) => part.text), numbered(optionsOf(item)).join("\n")];
  return { text: text.filter(Boolean).join("\n\n"), cards: parts.flatMap(({ card }) => card ?? []) };
}

async function blockText(repository: Repository, block: Block): Promise<{ text: string; card?: Card }> {
  if (block.type === "markdown") return { text: paragraphs(block.text) };
  if (block.type === "link") return { text: linkText(block) };
  if (block.type === "unknown") return { text: NEWER };
  const card = await loadCard(repository, block);
  if (card.kind === "code") {
    return { card, text: `${codeText(card, withContext(card))}\n${(await driftNote(repository, card)).note}` };
  }
  const next = { fetch: " To fetch it, use /inbox or git fetch.", retry: " Retry by showing the item again." };
  return { card, text: `${reference(block)}\n${card.notice}${card.offer ? next[card.offer] : ""}` };
}

export function codeText(card: CodeCard, range: Range): string {
  const rows = drawable(card, range).map((text, index) => {
    const line = range.first + index;
    return `${isPinned(card, line) ? ">" : " "} ${String(line).padStart(String(range.last).length)} | ${text}`;
  });
  return [reference(card.block), ...rows].join("\n");
}
