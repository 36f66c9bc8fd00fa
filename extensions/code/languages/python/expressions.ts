/** Python's values and annotations as expressions. */
import type { Expression } from "../../read/facts.ts";
import { type Node, required } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import type { Syntax } from "../../read/syntax/syntax.ts";
import { either, inner, literal, member, name, sameAs, sequence, unary } from "../../read/syntax/translations.ts";
import { LITERAL, lastName } from "../../read/tables.ts";

const MAX_TUPLE_ITEMS = 6;

/** Like a value, except that a string holds a type. */
export function annotation(reader: Reader, node: Node | undefined): Expression {
  const annotations = (nodes: Node[]): Expression[] => nodes.map((each) => annotation(reader, each));
  switch (node?.type) {
    case "type":
      return annotation(reader, node.part());
    case "string":
      return annotation(reader, quotedType(reader, node));
    case "union_type":
    case "binary_operator":
      return ["|", ...annotations(node.parts)];
    case "list":
      return ["tuple", ...annotations(node.parts)];
    case "generic_type":
    case "subscript": {
      const [generic, ...rest] = node.parts;
      const base = reader.expression(generic);
      if (lastName(base) === "Literal") return LITERAL;
      return ["<>", base, ...annotations(node.is("subscript") ? rest : required(rest[0]).parts)];
    }
    case "member_type":
      return [".", annotation(reader, node.part()), required(node.parts.at(-1)).text];
    default:
      return reader.expression(node);
  }
}

function quotedType(reader: Reader, string: Node): Node | undefined {
  const statement = reader.grammar.parse(string.text.replace(/^["' \n]+|["' \n]+$/g, "")).root.part();
  return statement?.is("expression_statement") ? statement.part() : statement;
}

function call(reader: Reader, node: Node): Expression {
  const firstArgument = node.field("arguments")?.part();
  switch (node.get("function").text) {
    case "super":
      return ["super"];
    case "type":
      return [".", reader.expression(firstArgument), "__class__"];
    case "cast":
    case "t.cast":
    case "typing.cast":
      return ["is", annotation(reader, firstArgument)];
    default:
      return reader.resultOf(node);
  }
}

function subscript(reader: Reader, node: Node): Expression {
  const [owner, ...indices] = node.parts;
  const [index] = indices;
  if (index?.is("slice")) return reader.expression(owner);
  if (index?.is("integer") && /^\d+$/.test(index.text)) return ["item", reader.expression(owner), Number(index.text)];
  return ["<>", reader.expression(owner), ...reader.all(indices)];
}

function dictionary(reader: Reader, node: Node): Expression {
  const firstValue = node.part("pair")?.field("value");
  return ["is", ["<>", "dict", null, ["typeof", reader.expression(firstValue)]]];
}

function operation(reader: Reader, node: Node): Expression {
  if (node.get("operator").is("|")) return ["|", reader.of(node, "left"), reader.of(node, "right")];
  return node.get("left").is("string", "concatenated_string") ? LITERAL : null;
}

function conditional(reader: Reader, node: Node): Expression {
  const [consequence, , alternative] = node.parts;
  return ["|", reader.expression(consequence), reader.expression(alternative)];
}

function tuple(reader: Reader, node: Node): Expression {
  return ["tuple", ...reader.all(node.parts.slice(0, MAX_TUPLE_ITEMS))];
}

function comprehension(reader: Reader, node: Node): Expression {
  return ["list", reader.resultOf(node.get("body"))];
}

export const expressions: Syntax["expressions"] = {
  identifier: name,
  attribute: member("object", "attribute"),
  call,
  subscript,
  binary_operator: operation,
  boolean_operator: either("left", "right"),
  conditional_expression: conditional,
  parenthesized_expression: inner,
  await: unary("await"),
  assignment: sameAs("right"),
  named_expression: sameAs("value"),

  dictionary,
  dictionary_comprehension: dictionary,
  list: sequence,
  set: sequence,
  tuple,
  expression_list: tuple,
  list_comprehension: comprehension,
  set_comprehension: comprehension,
  generator_expression: comprehension,

  none: () => "None",
  string: literal,
  concatenated_string: literal,
  integer: literal,
  float: literal,
  true: literal,
  false: literal,
};
