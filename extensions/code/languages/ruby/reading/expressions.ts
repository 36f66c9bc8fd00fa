/** What each kind of expression stands for. In Ruby a statement is one too. */
import type { Expression } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import type { Translation } from "../../../read/syntax/syntax.ts";
import { LITERAL } from "../../../read/tables.ts";
import { INFERRED, ROOT } from "../keys.ts";
import { contextAt } from "./context.ts";
import { camelize } from "./inflections.ts";
import { isVariable } from "./locals.ts";
import { classMakerOf, literalTextOf, methodOf } from "./nodes.ts";
import { isSent } from "./symbols.ts";
import { ownerOfField } from "./variables.ts";

/** A choice among nothing, which adds nothing to the values that a variable or a result may have. */
const NO_VALUE: Expression = ["|"];
const FACTORY = /^(?:create|build|build_stubbed|Fabricate)$/;
const LITERALS =
  "string chained_string heredoc_beginning simple_symbol delimited_symbol integer float true false regex range hash string_array symbol_array";
const SEQUENCES = "body_statement block_body parenthesized_statements begin then else";

/** The value of the last statement, or of a `rescue` or `else` clause that may run in its place. */
function lastValue(reader: Reader, node: Node): Expression {
  const last = node.parts.findLast((each) => !each.is("rescue", "else", "ensure", "heredoc_body"));
  const clauses = node.parts.filter((each) => each.is("rescue", "else"));
  const value = last ? reader.expression(last) : NO_VALUE;
  return clauses.length > 0 ? ["|", value, ...reader.all(clauses)] : value;
}

function eitherOf(...fields: string[]): Translation {
  return (reader, node) => ["|", ...reader.all(fields.flatMap((field) => node.fields(field)))];
}

function identifier(reader: Reader, node: Node): Expression {
  if (isVariable(node)) return node.text;
  const { described } = contextAt(reader, node);
  return node.text === "described_class" && described ? described : reader.resultOf(node);
}

function call(reader: Reader, node: Node): Expression {
  if (reader.opensScope(node)) return ["scope", reader.scopeOf(node)];
  if (classMakerOf(node)) return null;
  if (methodOf(node) === "raise" && !node.field("receiver")) return NO_VALUE;
  const first = node.field("arguments")?.part();
  const factory = FACTORY.test(methodOf(node)) && first?.is("simple_symbol") ? literalTextOf(first) : "";
  // A test factory is named after its class, unless its definition says otherwise.
  if (factory && /^(?:FactoryBot)?$/.test(node.textOf("receiver"))) {
    const made: Expression = ["new", [".", INFERRED, camelize(factory)]];
    const isInExample = contextAt(reader, node).described !== undefined;
    return isInExample ? made : ["|", made, reader.resultOf(node)];
  }
  return reader.resultOf(first && isSent(first) ? first : node);
}

function binary(reader: Reader, node: Node): Expression {
  const operator = node.textOf("operator");
  if (operator === "||" || operator === "or") return eitherOf("left", "right")(reader, node);
  return operator === "&&" || operator === "and" ? reader.of(node, "right") : null;
}

function field(reader: Reader, node: Node): Expression {
  return [".", ownerOfField(reader, node).value, node.text];
}

function operatorAssignment(reader: Reader, node: Node): Expression {
  const left = node.get("left");
  if (left.is("instance_variable", "class_variable")) return reader.expression(left);
  return node.textOf("operator") === "||=" ? ["|", reader.of(node, "right"), null] : null;
}

const branches = eitherOf("consequence", "alternative");
const cases: Translation = (reader, node) => [
  "|",
  ...reader.all(node.parts.filter((each) => each.is("when", "in_clause", "else"))),
];
const forTypes = (types: string, translation: Translation): Record<string, Translation> =>
  Object.fromEntries(types.split(" ").map((type) => [type, translation]));

export const expressions: Record<string, Translation> = {
  ...forTypes(LITERALS, () => LITERAL),
  ...forTypes(SEQUENCES, lastValue),
  ...forTypes("if unless elsif conditional", branches),
  ...forTypes("when in_clause rescue if_modifier unless_modifier", eitherOf("body")),
  ...forTypes("case case_match", cases),
  ...forTypes("instance_variable class_variable", field),
  // A `return` binds its own value.
  ...forTypes("nil return", () => NO_VALUE),
  yield: () => null,
  identifier,
  constant: (_, node) => node.text,
  scope_resolution: (reader, node) => [".", node.field("scope") ? reader.of(node, "scope") : ROOT, node.textOf("name")],
  self: (reader, node) => contextAt(reader, node).self.value,
  call,
  binary,
  assignment: (reader, node) => reader.of(node, "right"),
  operator_assignment: operatorAssignment,
  rescue_modifier: eitherOf("body", "handler"),
  // The null stands for whatever is added to the array later.
  array: (reader, node) => ["list", ...reader.each(node), null],
  element_reference: (reader, node) =>
    node.parts.length === 2 && node.has("integer") ? ["each", reader.of(node, "object")] : null,
};
