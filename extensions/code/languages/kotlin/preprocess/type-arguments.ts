/** The grammar takes `f<T>(x)` for two comparisons. */
import type { Node } from "../../../read/syntax/node.ts";
import { blank } from "./masks.ts";

/**
 * The offset of a `<` that may open type arguments but was misread: as a comparison, or in `a + f<T>(x)` as a call of
 * all of `a + f`.
 */
function misreadOpener(node: Node): number[] {
  const operator = node.is("binary_expression") ? node.field("operator") : undefined;
  if (operator?.is("<")) return [operator.start];
  const isOfCall = node.is("type_arguments") && node.holder.is("call_expression");
  return isOfCall && !node.previous?.is("identifier", "navigation_expression") ? [node.start] : [];
}

/** `f<T>(x)` becomes `f[T](x)`, which has only one reading. */
export function withTypeArgumentsMasked(text: string, nodes: Node[]): string {
  const openers = nodes.flatMap(misreadOpener);
  let result = "";
  let copiedUpTo = 0;
  for (const start of openers.sort((a, b) => a - b)) {
    const written = start < copiedUpTo ? undefined : typeArgumentsAt(text, start);
    if (!written) continue;
    result += text.slice(copiedUpTo, start) + bracketed(written);
    copiedUpTo = start + written.length;
  }
  return result + text.slice(copiedUpTo);
}

const MAX_TYPE_ARGUMENTS_LENGTH = 400;

/** The `<…>` that starts here, if a name comes before it and arguments, a lambda or `::` after it. */
function typeArgumentsAt(text: string, start: number): string | undefined {
  if (!/\w/.test(text.charAt(start - 1))) return undefined;
  const [rest = ""] = /^(?:->|[\w\s<>,.?*():{])*/.exec(text.slice(start, start + MAX_TYPE_ARGUMENTS_LENGTH)) ?? [];
  let depth = 0;
  for (const { 0: mark, index } of rest.matchAll(/->|[<>]/g)) {
    if (mark !== "->") depth += mark === "<" ? 1 : -1;
    if (depth !== 0) continue;
    const isApplied = /^(?:\(| ?\{|::)/.test(rest.slice(index + 1));
    return isApplied ? rest.slice(0, index + 1) : undefined;
  }
  return undefined;
}

/** Type arguments as an index of the same length: `<out T?, *>` becomes `[    T , 0]`. */
function bracketed(written: string): string {
  if (written.includes("->")) return `[${blank(written.slice(1, -1))}]`;
  const plain = written.replace(/\?|\b(?:in|out) /g, blank).replaceAll("*", "0");
  return plain.replaceAll("<", "[").replaceAll(">", "]");
}
