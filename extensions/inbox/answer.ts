/** Turns what the user typed into an item's answer. */
import { plural } from "../text.ts";
import { NEEDS_UPDATE, numbered, optionsOf } from "./labels.ts";
import { type Item, LIMITS } from "./wire.ts";

/** For the reply editor, where the user has passed over the options. A "2" there means 2, not the second option. */
export function parseReply({ response }: Item, typed: string): string {
  const text = trimAroundLines(typed);
  if (response?.type === "unknown") throw new Error(`${NEEDS_UPDATE} to answer it.`);
  if (text.length > LIMITS.text) throw new Error(`Shorten the answer to at most ${plural(LIMITS.text, "character")}.`);
  if (text) return text;
  if (response?.type === "done") return "done";
  throw new Error("Type an answer first.");
}

/** The first of several lines keeps its indent, since they may be pasted code. */
function trimAroundLines(typed: string): string {
  const hasSeveralLines = typed.trim().includes("\n");
  return hasSeveralLines ? typed.replace(/^\s*\n/, "").trimEnd() : typed.trim();
}

/** For `/inbox answer`, where a choice takes an option's text, its number, or other words. */
export function parseAnswer(item: Item, typed: string): string {
  if (item.response?.type !== "choice") return parseReply(item, typed);
  const options = optionsOf(item);
  const text = typed.trim();
  // An option's text wins over a position, so that "1" among the options "5" and "1" means "1".
  const named = optionNamed(options, text);
  if (named) return named;

  const isNumber = /^\d+$/.test(text);
  if (text && !isNumber) return parseReply(item, text);
  const atPosition = options[Number(text) - 1];
  if (atPosition) return atPosition;
  // A number that no option has is more likely a typing error than a reply.
  throw new Error(["Answer with an option, its number, or your own words:", ...numbered(options)].join("\n"));
}

function optionNamed(options: string[], text: string): string | undefined {
  if (options.includes(text)) return text;
  const unquoted = text.replace(/^(["'])(.*)\1$/, "$2");
  return options.find((option) => option.toLowerCase() === unquoted.toLowerCase());
}
