/** Angular's expressions as TypeScript. They differ in their pipes, and in the words that they do not reserve. */
import type { OutputPart } from "../output.ts";
import { PIPES } from "../protocol.ts";
import type { SourceSpan } from "../span.ts";

const PIPE = /(?<!\|)\|(?!\|)/g;
/** A pair of brackets in an outline, or a member whose name JavaScript would take for a keyword. */
const SPECIAL =
  /[([{]_*[)\]}]|(?<![\w$.])(?:break|case|catch|class|continue|default|delete|do|export|finally|function|import|new|return|switch|throw|try|while|with)(?![\w$])/g;
/** The pipes that come with Angular, but for `async`. */
const BUILT_IN = /^(currency|date|i18nPlural|i18nSelect|json|keyvalue|lowercase|number|percent|titlecase|uppercase)$/;
/** Deeper brackets are left as they are. */
const MAX_DEPTH = 50;

/** `value | name: argument` becomes a call of a member `name` that each of the workspace's pipes may have. */
export function translate(expression: SourceSpan, depth = 0): OutputPart[] {
  if (depth > MAX_DEPTH || !expression.isBalanced) return [expression];
  const [value, ...pipes] = expression.split(PIPE);
  let parts = withoutPipes(value, depth);
  for (const pipe of pipes) {
    const [name, args] = pipe.cut(/:/);
    const given = argumentsOf(args).flatMap((argument) => [",", ...withoutPipes(argument, depth)]);
    parts = piped(name.trim(), [...parts, ...given]);
  }
  return parts;
}

/** Statements, arguments or the entries of a literal. */
export function translateList(list: SourceSpan, separator: "," | ";", depth = 0): OutputPart[] {
  const items = list.split(new RegExp(separator, "g"));
  return items.flatMap((item, index) => [index > 0 ? separator : "", ...translate(item, depth)]);
}

/** The code for one pipe. `async` gives an element of its input, and `slice` the input itself. */
function piped(name: SourceSpan, args: OutputPart[]): OutputPart[] {
  if (name.text === "async") return ["[...(", ...args, ")][0]"];
  if (name.text === "slice") return ["[", ...args, "][0]"];
  return BUILT_IN.test(name.text) ? ["([", ...args, "] as any)"] : [`${PIPES}.`, name, "(", ...args, ")"];
}

/** Colons separate a pipe's arguments, except for those of `a ? b : c`. */
function argumentsOf(list: SourceSpan | undefined): SourceSpan[] {
  if (!list) return [];
  const args: SourceSpan[] = [];
  let from = 0;
  let conditionals = 0;
  for (const { 0: mark, index } of list.outline.matchAll(/\?[?.]?|:/g)) {
    if (mark === "?") conditionals++;
    else if (mark === ":" && conditionals > 0) conditionals--;
    else if (mark === ":") {
      args.push(list.slice(from, index));
      from = index + 1;
    }
  }
  return [...args, list.slice(from)];
}

function withoutPipes(expression: SourceSpan, depth: number): OutputPart[] {
  const parts: OutputPart[] = [];
  let from = 0;
  for (const { 0: found, index } of expression.outline.matchAll(SPECIAL)) {
    const end = index + found.length;
    parts.push(expression.slice(from, index));
    const isKeyword = /^\w/.test(found);
    if (isKeyword) {
      parts.push("this.", expression.slice(index, end));
    } else {
      const content = inBrackets(found, expression.slice(index + 1, end - 1), depth + 1);
      parts.push(found.charAt(0), ...content, found.slice(-1));
    }
    from = end;
  }
  return [...parts, expression.slice(from)];
}

function inBrackets(brackets: string, content: SourceSpan, depth: number): OutputPart[] {
  if (!brackets.startsWith("{")) return translateList(content, ",", depth);
  return content.split(/,/g).flatMap((entry) => {
    const [key, value] = entry.cut(/:/);
    if (entry.isBlank) return [];
    return value ? [key, ":", ...translate(value, depth), ","] : [key, ","];
  });
}
