/** Qualified names, which the grammar nests from the right: `a::(b<T>::c)`. */
import type { Expression } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { QUALIFIER } from "../forms.ts";

export const GLOBAL_NAMESPACE: Expression = ["import", "::"];

const TEMPLATES = ["template_type", "template_function", "template_method"];

/** The parts of a name from left to right, each with its template arguments. */
export function segmentsOf(name: Node): Node[] {
  const segments: Node[] = [];
  let rest: Node | undefined = name;
  while (rest?.is("qualified_identifier", "nested_namespace_specifier", "dependent_name", "dependent_type")) {
    segments.push(...rest.parts.slice(0, -1));
    rest = rest.parts.at(-1);
  }
  return rest ? [...segments, rest] : segments;
}

/** The `c` of `a::b::c<T>`. */
export function lastWord(name: Node): Node {
  const last = segmentsOf(name).at(-1) ?? name;
  const inner = last.is("dependent_name") ? last.part() : last;
  return (inner?.is(...TEMPLATES) ? inner.field("name") : inner) ?? last;
}

/** An operator has one name however it is spaced. */
export function spelling(word: Node): string {
  if (word.is("operator_cast")) return `operator ${word.textOf("type")}`;
  return word.is("operator_name", "destructor_name") ? word.text.replace(/\s+(?=\W)|(?<=\W)\s+/g, "") : word.text;
}

/** The words that qualify a name. */
export function qualifiersOf(name: Node): string[] {
  return segmentsOf(name)
    .slice(0, -1)
    .map((segment) => lastWord(segment).text);
}

/** What stands before `::` is a type or a namespace, whatever function or variable has its name. */
export function asQualifier(name: Expression): Expression {
  return [".", ["is", name], QUALIFIER];
}

/** What these segments of `name` stand for, as members of `owner` if there is one. */
export function pathTo(reader: Reader, name: Node, segments = segmentsOf(name), owner?: Expression): Expression {
  let path = name.children[0]?.type === "::" ? GLOBAL_NAMESPACE : owner;
  for (const [index, segment] of segments.entries()) {
    const word = lastWord(segment);
    if (index > 0) path = asQualifier(path ?? null);
    if (word.is("decltype")) path = reader.expression(word);
    else path = path === undefined ? spelling(word) : [".", path, spelling(word)];
    const args = word.holder.is(...TEMPLATES) ? reader.each(word.holder.field("arguments")) : undefined;
    if (args) path = ["<>", path, ...args];
  }
  return path ?? null;
}
