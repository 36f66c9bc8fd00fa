/** The types that a documentation comment gives, in the notation that PHPStan and Psalm share. */
import type { Expression } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { nameOf } from "./namespaces.ts";

const MAX_NESTING = 8;
const TAG = /@(?:phpstan-|psalm-)?([\w-]+)[ \t]+([^\n]*)/g;
const KEYED = /(?:^|\\)(?:(?:non-empty-)?array|iterable|(?:Array)?Collection|Generator|Iterator|Traversable)$/;
const CLOSING: Record<string, string> = { "<": ">", "(": ")", "{": "}" };

export interface DocblockTag {
  name: string;
  /** Its first word, which is a type for most tags, and what follows that. */
  type: string;
  rest: string;
}

export function tagsIn(comment: string): DocblockTag[] {
  if (!comment.startsWith("/*")) return [];
  return [...comment.matchAll(TAG)].map(([, name = "", text = ""]) => {
    const [type = "", ...rest] = splitOutsideBrackets(text.replace(/\*\/$/, "").replace(/\s*\|\s*/g, "|"), " \t");
    return { name, type, rest: rest.join(" ") };
  });
}

/** The tags of the comment just above a declaration. */
export function tagsAbove({ previous }: Node): DocblockTag[] {
  return previous?.is("comment") ? tagsIn(previous.text) : [];
}

/** The `$name` that a tag is about. */
export function variableOf({ rest }: DocblockTag): string | undefined {
  return /^[&.]*(\$[\p{L}\p{N}_]+)/u.exec(rest)?.[1];
}

function splitOutsideBrackets(text: string, separators: string): string[] {
  const parts = [""];
  const open: string[] = [];
  for (const character of text) {
    const closing = CLOSING[character];
    if (closing) open.push(closing);
    else if (character === open.at(-1)) open.pop();
    if (open.length === 0 && separators.includes(character)) parts.push("");
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

export function documentedType(reader: Reader, written: string, nesting = 0): Expression {
  if (nesting > MAX_NESTING) return null;
  const inner = (text: string): Expression => documentedType(reader, text, nesting + 1);
  const choices = splitOutsideBrackets(written, "|&");
  if (choices.length > 1) return ["|", ...choices.map(inner)];
  if (written.endsWith("[]")) return ["<>", "array", inner(written.slice(0, -2))];
  if (written.startsWith("?")) return inner(written.slice(1));
  if (written.startsWith("(") && written.endsWith(")")) return inner(written.slice(1, -1));
  if (written === "$this") return "static";

  const [, name, given] = /^([\p{L}\p{N}_\\-]+)(?:<(.*)>)?$/u.exec(written) ?? [];
  if (!name) return null;
  const type = nameOf(reader, name);
  const args = splitOutsideBrackets(given ?? "", ",").map(inner);
  // A collection's keys are of no interest, and may be left out.
  const isKeyed = args.length > 1 && KEYED.test(name);
  return args.length > 0 ? ["<>", type, ...(isKeyed ? args.slice(1, 2) : args)] : type;
}

/** The declared type, unless the comment knows more: what a collection holds, or which class is meant. */
export function bestType(reader: Reader, declared: Node | undefined, tag: DocblockTag | undefined): Expression {
  const documented = tag ? documentedType(reader, tag.type) : null;
  const isVague = !declared || /^\??(?:array|iterable|mixed|object|self|string)$/i.test(declared.text);
  const saysMore = documented !== null && (isVague || /[<[]/.test(tag?.type ?? ""));
  return saysMore ? documented : reader.expression(declared);
}

/** `@template T of Bound`. */
export function readTemplates(reader: Reader, node: Node, tags: DocblockTag[]): void {
  const row = reader.rowOf(node);
  const scope = reader.scopeOf(node);
  const templates = tags.filter((tag) => tag.name.startsWith("template") && /^\w+$/.test(tag.type));
  for (const { type: name, rest } of templates) {
    const bound = /^(?:of|as) (\S+)/.exec(rest)?.[1];
    const value: Expression = ["variable", name, bound ? documentedType(reader, bound) : null];
    row.typeParameters = [...(row.typeParameters ?? []), name];
    reader.bind(name, "type", value, node, { scope, after: node.start });
  }
}
