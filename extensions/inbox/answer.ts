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
  const option =
    options.find((each) => each === text) ??
    options.find((each) => each.toLowerCase() === unquoted) ??
    options[Number(text) - 1];
  if (option) return option;
  throw new Error(["Answer with one of the options, or with its number:", ...numbered(options)].join("\n"));
}
