/** C#'s calls: of methods, of constructors, and the attributes that construct their class. */
import type { Expression } from "../../read/facts.ts";
import { type Node, required } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import type { Syntax } from "../../read/syntax/syntax.ts";
import { SKIPPED_CALL } from "./directives.ts";
import { CONSTRUCTOR, INFERRED_TYPE } from "./keys.ts";
import { lastWordOf } from "./nodes.ts";
import { argumentsOf } from "./signatures.ts";
import { wantedAt, writtenTypeAt } from "./target-types.ts";

function record(reader: Reader, call: Node, name: Node, callee: Expression): void {
  reader.call(call, name, callee, reader.all(argumentsOf(call)));
}

function readInvocation(reader: Reader, node: Node): void {
  const callee = node.get("function");
  record(reader, node, lastWordOf(callee), reader.expression(callee));
}

function readCreation(reader: Reader, node: Node): void {
  const type = node.get("type");
  record(reader, node, lastWordOf(type), ["new", reader.expression(type)]);
}

/** Calls are found by name, so `new()` bears that of its type wherever the code around it spells that. */
function readImplicitCreation(reader: Reader, node: Node): void {
  const written = writtenTypeAt(node);
  const type = written?.is("nullable_type") ? written.get("type") : written;
  const created: Expression = type ? reader.expression(type) : [".", wantedAt(reader, node), INFERRED_TYPE];
  record(reader, node, required(node.children[0]), ["new", created]);
}

/** `: base(…)` and `: this(…)`. */
function readConstructorCall(reader: Reader, node: Node): void {
  const owner = required(node.children.find((child) => child.is("base", "this")));
  record(reader, node, owner, [".", reader.expression(owner), CONSTRUCTOR]);
}

/** The arguments in `class Admin(string name) : User(name)`. */
function readBaseArguments(reader: Reader, list: Node): void {
  const base = required(list.holder.part());
  record(reader, list, required(list.children[0]), ["new", reader.expression(base)]);
}

/** `[Table]` means `TableAttribute`, even beside a class `Table`. */
export function attributeClass(reader: Reader, attribute: Node): Expression {
  return withSuffix(reader.of(attribute, "name"));
}

function withSuffix(type: Expression): Expression {
  const completed = (name: string): string => name.replace(/(?:Attribute)?(`\d+)?$/, "Attribute$1");
  if (typeof type === "string") return completed(type);
  if (!Array.isArray(type)) return type;
  const [operator, operand, member] = type;
  if (operator === ".") return [".", operand, completed(member)];
  return operator === "<>" ? ["<>", withSuffix(operand), ...(type.slice(2) as Expression[])] : type;
}

function readAttribute(reader: Reader, node: Node): void {
  record(reader, node, lastWordOf(node.get("name")), ["new", attributeClass(reader, node)]);
}

/** Nothing is known of it but its name. */
function readSkippedCall(reader: Reader, comment: Node): void {
  reader.call(comment, comment, [".", null, comment.text.slice(SKIPPED_CALL.length, -"*/".length)], []);
}

function isNameOf(invocation: Node): boolean {
  const callee = invocation.field("function");
  return callee?.type === "identifier" && callee.text === "nameof";
}

export const calls: Syntax["constructs"] = {
  invocation_expression: { when: (node) => !isNameOf(node), isCall: true, read: readInvocation },
  object_creation_expression: { isCall: true, read: readCreation },
  implicit_object_creation_expression: { isCall: true, read: readImplicitCreation },
  constructor_initializer: { isCall: true, read: readConstructorCall },
  argument_list: {
    when: ({ holder }) => holder.is("base_list", "primary_constructor_base_type"),
    isCall: true,
    read: readBaseArguments,
  },
  attribute: { isCall: true, read: readAttribute },
  comment: { when: ({ text }) => text.startsWith(SKIPPED_CALL), isCall: true, read: readSkippedCall },
};
