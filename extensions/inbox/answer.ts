/** Turns what the user typed into an item's answer. */
import { plural } from "../text.ts";
import { NEWER, numbered, optionsOf } from "./labels.ts";
import { type Item, LIMITS } from "./wire.ts";

export function answerFrom(item: Item, typed: string): string {
  const text = typed.trim();
  if (text.length > LIMITS.text) throw new Error(`An answer has at most ${plural(LIMITS.text, "character")}.`);
  switch (item.response?.type) {
    case "unknown":
      throw new Error(`${NEWER} to answer it.`);
    case "choice":
      return chosen(optionsOf(item), text);
    case "done":
      return text || "done";
    default:
      if (!text) throw new Error("The answer is empty.");
      return text;
  }
}

/** An option's own text wins over a position, so that "1" among the options "5" and "1" means "1". */
function chosen(options: string[], text: string): string {
  const unquoted = text.replace(/^(["'])(.*)\1$/, "$2").toLowerCase();
  const isNumber = /^\d+$/.test(text);
  const option =
    options.find((each) => each === text) ??
    options.find((each) => each.toLowerCase() === unquoted) ??
    (isNumber ? options[Number(text) - 1] : undefined);
  if (option) return option;
  // A number that no option has is more likely a slip than a reply.
  if (text && !isNumber) return text;
  throw new Error(["Answer with an option, its number, or your own words:", ...numbered(options)].join("\n"));
}
