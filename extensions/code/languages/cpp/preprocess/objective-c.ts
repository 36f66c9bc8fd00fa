/** A `.h` may hold Objective-C among its C. The grammar would make functions and variables of that. */
import type { Mask } from "./mask.ts";
import type { Token } from "./tokens.ts";

interface PlainCode {
  code: Token[];
  /** Where the first class or protocol starts, whose definitions the facts will lack. */
  firstDropped: number | undefined;
}

/** Masks each class and protocol up to its `@end`, and each forward declaration up to its semicolon. */
export function withoutObjectiveC(tokens: Token[], mask: Mask): PlainCode {
  const plain: PlainCode = { code: [], firstDropped: undefined };
  let closer: "end" | ";" | undefined;
  for (const [at, token] of tokens.entries()) {
    if (!closer && token.text === "@") closer = closerOf(tokens, at + 1);
    if (!closer) {
      plain.code.push(token);
      continue;
    }
    mask.blank(token);
    if (closer === "end") plain.firstDropped ??= token.start;
    if (token.text === closer && (closer === ";" || tokens[at - 1]?.text === "@")) closer = undefined;
  }
  return plain;
}

function closerOf(tokens: Token[], keyword: number): "end" | ";" | undefined {
  switch (tokens[keyword]?.text) {
    case "interface":
    case "implementation":
      return "end";
    case "protocol":
      return /^[;,]$/.test(tokens[keyword + 2]?.text ?? "") ? ";" : "end";
    case "class":
    case "import":
      return ";";
    default:
      return undefined;
  }
}
