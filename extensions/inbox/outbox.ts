/** Answers on their way to the agent. Each is claimed on disk in the same tick in which Pi is handed it. */
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import {
  awaitsDelivery,
  lineRange,
  linkText,
  MESSAGE_TYPE,
  numbered,
  oneLine,
  optionsOf,
  paragraphs,
  UNCOMMITTED,
} from "./labels.ts";
import type { Store } from "./store.ts";
import type { Block, Item } from "./wire.ts";

type Message = Parameters<ExtensionAPI["sendMessage"]>[0];

export interface Outbox {
  /** False if it has no answer to deliver, or is waiting here already. */
  add(item: Item): boolean;
  /** One message with every waiting answer that no other session has delivered. */
  take(): Message | undefined;
  /** Starts a turn with that message, or continues the run that is about to end. */
  send(): void;
}

export function createOutbox(store: Store, pi: Pick<ExtensionAPI, "sendMessage">, closed: AbortSignal): Outbox {
  const waiting = new Map<string, Item>();

  function take(): Message | undefined {
    if (closed.aborted) return undefined;
    const items = [...waiting.values()].filter(({ id }) => store.claim(id));
    waiting.clear();
    if (items.length === 0) return undefined;
    const content = items.map(report).join("\n\n---\n\n");
    return { customType: MESSAGE_TYPE, content, display: true, details: { ids: items.map(({ id }) => id) } };
  }

  return {
    add(item) {
      if (!awaitsDelivery(item) || waiting.has(item.id)) return false;
      waiting.set(item.id, item);
      return true;
    },
    take,
    send() {
      const message = take();
      if (message) pi.sendMessage(message, { triggerTurn: true, deliverAs: "followUp" });
    },
  };
}

/** Repeats the whole item, since the session that gets it may never have seen the post. */
function report(item: Item): string {
  const options = numbered(optionsOf(item));
  return [
    `The user answered inbox item ${item.id}: ${oneLine(item.title)}`,
    ...item.blocks.map(quote),
    ...(options.length > 0 ? [["Options:", ...options].join("\n")] : []),
    `Answer: ${paragraphs(item.answer?.text ?? "")}`,
  ].join("\n\n");
}

/** Quoted, so that nothing in a post can pass for the user's answer. */
function quote(block: Block): string {
  return wording(block).replace(/^/gm, "> ");
}

function wording(block: Block): string {
  switch (block.type) {
    case "markdown":
      return paragraphs(block.text);
    case "link":
      return linkText(block);
    case "code":
      if (!block.sha) return `${lineRange(block)}, ${UNCOMMITTED}`;
      return `${lineRange(block)} at ${block.sha}${block.repo ? ` in ${oneLine(block.repo)}` : ""}`;
    case "unknown":
      return oneLine(JSON.stringify(block.raw));
  }
}
