/** C#'s calls: of methods, of constructors, and the attributes that construct their class. */
import type { Expression } from "../../../read/facts.ts";
import { type Node, required } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import type { Syntax } from "../../../read/syntax/syntax.ts";
import { CONSTRUCTOR, INFERRED_TYPE } from "../keys.ts";
import { SKIPPED_CALL } from "../preprocess/directives.ts";
import { lastWordOf } from "./nodes.ts";
import { argumentsOf } from "./signatures.ts";
import { targetTypeAt, writtenTypeAt } from "./target-types.ts";

function recordCall(reader: Reader, call: Node, name: Node, callee: Expression): void {
  reader.call(call, name, callee, reader.all(argumentsOf(call)));
}

function readInvocation(reader: Reader, node: Node): void {
  const callee = node.get("function");
  recordCall(reader, node, lastWordOf(callee), reader.expression(callee));
}

function readCreation(reader: Reader, node: Node): void {
  const type = node.get("type");
  recordCall(reader, node, lastWordOf(type), ["new", reader.expression(type)]);
}

/** Calls are indexed by name, so `Cart cart = new()` is recorded as a call of `Cart` wherever the type is written. */
function readImplicitCreation(reader: Reader, node: Node): void {
  const written = writtenTypeAt(node);
  const type = written?.is("nullable_type") ? written.get("type") : written;
  const created: Expression = type ? reader.expression(type) : [".", targetTypeAt(reader, node), INFERRED_TYPE];
  recordCall(reader, node, required(node.children[0]), ["new", created]);
}

/** `: base(…)` and `: this(…)`. */
function readConstructorCall(reader: Reader, node: Node): void {
  const owner = required(node.children.find((child) => child.is("base", "this")));
  recordCall(reader, node, owner, [".", reader.expression(owner), CONSTRUCTOR]);
}

/** The arguments in `class Admin(string name) : User(name)`. */
function readBaseArguments(reader: Reader, list: Node): void {
  const base = required(list.holder.part());
  recordCall(reader, list, required(list.children[0]), ["new", reader.expression(base)]);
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
  recordCall(reader, node, lastWordOf(node.get("name")), ["new", attributeClass(reader, node)]);
}

/** A call in an `#if` branch that was dropped before parsing. Only its name is known. */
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
