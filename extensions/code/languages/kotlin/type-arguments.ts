/** The grammar takes `f<T>(x)` for two comparisons. */
import type { Node } from "../../read/syntax/node.ts";
import { blank } from "./masks.ts";

/** Where a `<` may open type arguments, but was read as a comparison, or gave its call a whole operation to call. */
function misreadOpener(node: Node): number[] {
  const operator = node.is("binary_expression") ? node.field("operator") : undefined;
  if (operator?.is("<")) return [operator.start];
  const isOfCall = node.is("type_arguments") && node.holder.is("call_expression");
  return isOfCall && !node.previous?.is("identifier", "navigation_expression") ? [node.start] : [];
}

/** `f<T>(x)` becomes `f[T](x)`, which has only one reading. */
export function withBrackets(text: string, nodes: Node[]): string {
  const openers = nodes.flatMap(misreadOpener);
  let [result, done] = ["", 0];
  for (const start of openers.sort((a, b) => a - b)) {
    const written = start < done ? undefined : typeArgumentsAt(text, start);
    if (!written) continue;
    result += text.slice(done, start) + bracketed(written);
    done = start + written.length;
  }
  return result + text.slice(done);
}

const MAX_TYPE_ARGUMENTS = 400;

function typeArgumentsAt(text: string, start: number): string | undefined {
  if (!/\w/.test(text.charAt(start - 1))) return undefined;
  const [rest = ""] = /^(?:->|[\w\s<>,.?*():{])*/.exec(text.slice(start, start + MAX_TYPE_ARGUMENTS)) ?? [];
  let depth = 0;
  for (const { 0: mark, index } of rest.matchAll(/->|[<>]/g)) {
    if (mark !== "->") depth += mark === "<" ? 1 : -1;
    if (depth === 0) return /^(?:\(| ?\{|::)/.test(rest.slice(index + 1)) ? rest.slice(0, index + 1) : undefined;
  }
  return undefined;
}

function bracketed(written: string): string {
  if (written.includes("->")) return `[${blank(written.slice(1, -1))}]`;
  const plain = written.replace(/\?|\b(?:in|out) /g, blank).replaceAll("*", "0");
  return plain.replaceAll("<", "[").replaceAll(">", "]");
}
