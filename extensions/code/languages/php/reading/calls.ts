/** PHP's calls, and the arrays that name a method for something else to call. */
import type { Expression } from "../../../read/facts.ts";
import { type Node, required } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { THIS } from "../../../read/tables.ts";
import { classOf } from "./expressions.ts";
import { namespaceScope } from "./namespaces.ts";
import { readAssertion } from "./narrowing.ts";

function argumentsOf(reader: Reader, node: Node): Expression[] {
  return reader.each(node.part("arguments"));
}

export function readFunctionCall(reader: Reader, node: Node): void {
  const callee = node.get("function");
  reader.call(node, callee, reader.expression(callee), argumentsOf(reader, node));
  if (/^\\?define$/.test(callee.text)) readDefinedConstant(reader, node);
}

/** `define("LIMIT", 3)` makes a global constant. It is read only where the code around it is global too. */
function readDefinedConstant(reader: Reader, call: Node): void {
  const [written, value] = call.partsOf("arguments");
  const name = written?.part()?.part("string_content");
  const scope = namespaceScope(reader);
  if (!name || !quotedName(written) || reader.rowAt(scope).namespace !== "") return;
  const definition = reader.define(call, name, "variable");
  reader.bind(name.text, "value", reader.expression(value), call, { scope, definition });
}

function quotedName(string: Node | undefined): string | undefined {
  return /^["']([\p{L}_][\p{L}\p{N}_]*)["']$/u.exec(string?.text ?? "")?.[1];
}

function readMemberCall(reader: Reader, node: Node, receiver: Expression): void {
  const name = node.get("name");
  reader.call(node, name, name.is("name") ? [".", receiver, name.text] : null, argumentsOf(reader, node));
  readAssertion(reader, node);
}

export function readMethodCall(reader: Reader, node: Node): void {
  readMemberCall(reader, node, reader.of(node, "object"));
}

export function readStaticCall(reader: Reader, node: Node): void {
  readMemberCall(reader, node, classOf(reader, node.get("scope")));
}

export function readCreation(reader: Reader, node: Node): void {
  const written = required(node.part());
  const classAround = reader.open.map((scope) => reader.rowAt(scope)).findLast(({ kind }) => kind === "class");
  const [name, kind] = reader.definitions[classAround?.definition ?? -1] ?? [];
  const isOwn = /^(?:self|static)$/i.test(written.text);
  // In a trait, `new self` makes whichever class uses the trait, which is unknown.
  const ownType: Expression = name && kind !== "trait" ? name : null;
  reader.call(node, written, ["new", isOwn ? ownType : reader.expression(written)], argumentsOf(reader, node));
}

export function readAttribute(reader: Reader, node: Node): void {
  const name = required(node.part());
  reader.call(node, name, ["new", reader.expression(name)], argumentsOf(reader, node));
}

/** `[$this, "save"]` and `[Controller::class, "show"]`. */
export function readCallable(reader: Reader, array: Node): void {
  const entries = array.parts;
  if (entries.length !== 2 || entries.some((entry) => entry.parts.length !== 1)) return;
  const [owner, method] = entries.map((entry) => required(entry.part())) as [Node, Node];
  const name = quotedName(method);
  if (!name) return;
  const namesClass = owner.is("class_constant_access_expression") && owner.text.endsWith("::class");
  if (namesClass) reader.useMethod(method, "read", [".", reader.expression(owner), name]);
  else if (owner.text === "$this" || owner.text === "__CLASS__") reader.useMethod(method, "read", [".", THIS, name]);
}
