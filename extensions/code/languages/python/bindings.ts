/** The statements that give a Python name its value. */

import type { BindingKind, BlockRange, Expression } from "../../read/facts.ts";
import { confinedBlock, unconfinedBlock } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";
import type { BindOptions, Reader } from "../../read/syntax/reader.ts";
import { perFile } from "../../read/syntax/syntax.ts";
import { LITERAL, lastName } from "../../read/tables.ts";
import { annotation } from "./expressions.ts";

const MODULE_SCOPE = 0;

/** By each method's scope: what it calls `self`, and the scope of its class. */
export const receiversOf = perFile(() => new Map<number, { name: string; classScope: number }>());
/** By `scope name`, the definition of each variable of the module and each field, which its first assignment makes. */
const variablesOf = perFile(() => new Map<string, number>());
/** The methods of each class, as `scope name`. They are known before its body is read. */
export const methodsOf = perFile(() => new Set<string>());
/** The names that a function declares `global`, as `scope name`. */
const globalsOf = perFile(() => new Set<string>());

export function blockAround(reader: Reader, node: Node): BlockRange | undefined {
  let block = node;
  while (block.parent && !block.is("block")) block = block.parent;
  return reader.block(block, { confined: false });
}

export function readAssignment(reader: Reader, node: Node): void {
  const target = node.get("left");
  const [kind, value] = assignedValue(reader, node);
  assign(reader, target, kind, value, { after: node.end, block: blockAround(reader, node) }, node);
}

export function readGlobal(reader: Reader, node: Node): void {
  for (const name of node.parts) globalsOf(reader).add(`${reader.scope} ${name.text}`);
}

function assignedValue(reader: Reader, node: Node): [BindingKind, Expression] {
  const right = node.field("right");
  const declared = annotation(reader, node.field("type"));
  if (["TypeAlias", "Final"].includes(lastName(declared))) return ["value", annotation(reader, right)];
  if (declared !== null) return ["declared", ["is", declared]];
  if (right?.is("call") && lastName(reader.of(right, "function")) === "TypeVar") {
    const bound = right.partsOf("arguments").find((argument) => argument.textOf("name") === "bound");
    return ["value", ["variable", node.textOf("left"), annotation(reader, bound?.field("value"))]];
  }
  return ["value", reader.expression(right)];
}

function defineVariable(reader: Reader, assignment: Node, name: Node): number {
  const variables = variablesOf(reader);
  const kind = assignment.field("right")?.is("lambda") ? "function" : "variable";
  // Of several names that one statement assigns, none lies inside another.
  const text = name.holder === assignment ? assignment : name;
  const key = `${MODULE_SCOPE} ${name.text}`;
  const definition = variables.get(key) ?? reader.define(text, name, kind);
  variables.set(key, definition);
  return definition;
}

/** None where the class has a method or a property of that name. */
function defineField(reader: Reader, assignment: Node, name: Node, scope: number): number | undefined {
  const variables = variablesOf(reader);
  const key = `${scope} ${name.text}`;
  if (variables.has(key) || methodsOf(reader).has(key)) return variables.get(key);
  const { definition: owner, bases } = reader.rowAt(scope);
  variables.set(key, reader.defineField(assignment, name, { owner }));
  if (bases) reader.use(name, "override", [".", ["super"], name.text]);
  return variables.get(key);
}

/** `name := value`. */
export function readNamedExpression(reader: Reader, node: Node): void {
  const options = { after: node.end, block: blockAround(reader, node) };
  assign(reader, node.get("name"), "value", reader.of(node, "value"), options);
}

/** A `for` statement, whose variable outlives it, or the `for` of a comprehension. */
export function readLoop(reader: Reader, node: Node): void {
  const right = node.field("right");
  if (!right) return;
  const block = node.is("for_statement")
    ? unconfinedBlock(node.start, node.end)
    : confinedBlock(node.holder.start, node.holder.end);
  assign(reader, node.get("left"), "value", ["each", reader.expression(right)], { after: right.end, block });
}

/** The `as` of `with` and of `except`. */
export function readAs(reader: Reader, node: Node): void {
  const alias = node.field("alias")?.part();
  if (!alias) return;
  const subject = node.part();
  const isCaught = node.holder.type.startsWith("except");
  const value: Expression = isCaught ? ["is", classesIn(reader, subject)] : ["enter", reader.expression(subject)];
  assign(reader, alias, "value", value, { after: node.end, block: blockAround(reader, node) });
}

/** `return` and `yield` tell a function's result where no annotation does. */
export function readResult(reader: Reader, node: Node): void {
  if (reader.innermost.returns !== undefined || !node.part()) return;
  const value = reader.expression(node.part());
  reader.bind(node.is("yield") ? "yield" : "return", "value", node.has("from") ? ["each", value] : value, node);
}

/** Gives `name` a type wherever the `isinstance` call is known to have held. */
export function narrow(reader: Reader, call: Node, name: string, classes: Node): void {
  const [from, to] = whereTrue(call);
  reader.bind(name, "narrowed", ["is", classesIn(reader, classes)], classes, {
    after: from,
    block: confinedBlock(from, to),
  });
}

function whereTrue(call: Node): [from: number, to: number] {
  let test = call;
  while (test.holder.is("boolean_operator") && test.holder.get("operator").is("and")) test = test.holder;
  const { holder } = test;
  if (holder.is("if_statement", "elif_clause")) return [call.end, (holder.field("consequence") ?? test).end];
  if (holder.is("assert_statement")) return [call.end, holder.holder.end];
  const guard = holder.holder;
  if (holder.is("not_operator") && guard.is("if_statement")) return [guard.get("consequence").end, guard.holder.end];
  return [call.end, test.end];
}

function classesIn(reader: Reader, node: Node | undefined): Expression {
  return node?.is("tuple") ? ["|", ...reader.each(node)] : reader.expression(node);
}

/** Only an `assignment` statement defines what it assigns. */
function assign(
  reader: Reader,
  target: Node,
  kind: BindingKind,
  value: Expression,
  options: BindOptions,
  assignment?: Node,
): void {
  if (target.is("identifier")) {
    if (globalsOf(reader).has(`${reader.scope} ${target.text}`)) return;
    const [, , isConfined] = options.block ?? [];
    const isMember = reader.innermost.kind === "class" && !isConfined;
    // A class attribute that starts as a literal is usually a placeholder for what a subclass sets.
    const known = isMember && value === LITERAL ? null : value;
    let definition: number | undefined;
    if (assignment && isMember) definition = defineField(reader, assignment, target, reader.scope);
    else if (assignment && reader.isTopLevel) definition = defineVariable(reader, assignment, target);
    reader.bind(isMember ? `.${target.text}` : target.text, kind, known, target, { ...options, definition });
  } else if (target.is("pattern_list", "tuple_pattern", "list_pattern", "tuple", "list")) {
    for (const [index, item] of target.parts.entries())
      assign(reader, item, "value", ["item", value, index], options, assignment);
  } else if (target.is("attribute")) {
    const receivers = receiversOf(reader);
    const receiver = reader.open.map((scope) => receivers.get(scope)).findLast(Boolean);
    if (receiver?.name !== target.textOf("object")) return;
    const name = target.get("attribute");
    const scope = receiver.classScope;
    const definition = defineField(reader, assignment ?? target, name, scope);
    reader.bind(`.${name.text}`, kind, value, target, { scope, definition });
  }
}
