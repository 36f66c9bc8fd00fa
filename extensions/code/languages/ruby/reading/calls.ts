/** Calls, with or without a receiver and brackets, and those that stand for declarations. */
import type { Expression } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { HOLDER, memberKey, TOP_LEVEL } from "../keys.ts";
import { contextAt } from "./context.ts";
import { isTarget } from "./locals.ts";
import { MODIFIERS, readAlias } from "./methods.ts";
import { readMixins } from "./modules.ts";
import { isConstant, isOnSelf, lastSegment, literalTextOf, methodOf, positionalArguments } from "./nodes.ts";

const LOADER = /^(?:require(?:_relative|_dependency)?|load|autoload)$/;

/** `name` on a receiver, or on `self` if none is written. */
export function calleeOf(reader: Reader, node: Node, receiver: Node | undefined, name: string): Expression {
  const { self } = contextAt(reader, node);
  if (!receiver && self.holder === TOP_LEVEL) return name;
  const member: Expression = [".", receiver ? reader.expression(receiver) : self.value, name];
  return name === "new" ? ["new", member] : member;
}

export function readCall(reader: Reader, call: Node): void {
  const receiver = call.field("receiver");
  // `handler.()` calls `call`.
  const written = call.field("method") ?? call.get("operator");
  const name = methodOf(call) || "call";
  const block = call.field("block");
  // The block comes first, where the standard collections take their callback.
  const args = block ? [reader.expression(block)] : [];
  if (written.is("super")) readSuper(reader, call, written);
  else if (name === "new" && isConstant(receiver)) {
    reader.call(call, lastSegment(receiver), ["new", reader.expression(receiver)], args);
  } else if (isTarget(call)) {
    reader.call(call, written, calleeOf(reader, call, receiver, `${name}=`), []);
    if (isOnSelf(call) && call.holder.is("assignment")) storeThroughSetter(reader, call, name);
  } else {
    reader.call(call, written, calleeOf(reader, call, receiver, name), args);
    readDeclaration(reader, call, name, positionalArguments(call));
  }
}

/** `self.name = value` usually ends up in `@name`, though the setter may store something else. */
function storeThroughSetter(reader: Reader, call: Node, name: string): void {
  const key = memberKey(contextAt(reader, call).self.holder, `@${name}`);
  reader.bind(key, "value", ["|", reader.of(call.holder, "right"), null], call.holder);
}

/** `total.count += 1` calls the getter too. */
export const isUpdatedAttribute = (word: Node): boolean =>
  word.fieldName === "method" && word.holder.fieldName === "left" && word.holder.holder.is("operator_assignment");

export function readUpdatedAttribute(reader: Reader, word: Node): void {
  reader.call(word, word, calleeOf(reader, word, word.holder.field("receiver"), word.text), []);
}

export function readBareCall(reader: Reader, word: Node): void {
  const name = word.text;
  if (MODIFIERS.has(name)) contextAt(reader, word).classBody.modifier = name;
  reader.call(word, word, calleeOf(reader, word, undefined, name), []);
}

export function readSuper(reader: Reader, node: Node, written = node): void {
  const { method, self } = contextAt(reader, node);
  if (method) reader.bind(HOLDER, "value", ["literal", self.holder], node, { scope: method.scope });
  reader.call(node, written, method ? [".", ["super"], method.name] : null, []);
}

/** Reads a call that declares something: a mixin, an alias or a `require`. It may be made through `send`. */
function readDeclaration(reader: Reader, call: Node, name: string, args: Node[]): void {
  const [first, second] = args;
  if (!first) return;
  if (name === "send") readDeclaration(reader, call, literalTextOf(first), args.slice(1));
  else if (name === "include" || name === "prepend" || name === "extend") readMixins(reader, call, name, args);
  else if (!isOnSelf(call)) return;
  else if (LOADER.test(name)) readRequire(reader, name, args.at(-1) ?? first);
  else if (name === "alias_method" && second && literalTextOf(first) && literalTextOf(second)) {
    readAlias(reader, call, first, second);
  }
}

function readRequire(reader: Reader, loader: string, path: Node): void {
  const specifier = specifierOf(loader, path);
  const isLazy = loader === "autoload" || reader.open.some((scope) => reader.rowAt(scope).kind === "function");
  if (specifier) reader.imported(specifier, isLazy ? { timing: "lazy" } : undefined);
}

/** Empty for a path that is computed. */
function specifierOf(loader: string, path: Node): string {
  if (loader === "require_relative") return literalTextOf(path).replace(/^(?!\.\.?\/|$)/, "./");
  const relative = /^File\.expand_path\(\s*["']([^"'#]+)["'],\s*__(dir|FILE)__\s*\)$/.exec(path.text);
  if (relative) {
    const [, target = "", base] = relative;
    // A path from the file itself has one more level to climb than one from its folder.
    return `./${base === "FILE" ? target.replace(/^\.\.\//, "") : target}`;
  }
  return path.is("string") ? literalTextOf(path) : "";
}
