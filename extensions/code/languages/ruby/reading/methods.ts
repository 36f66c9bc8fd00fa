/** Methods, their aliases and their visibility. */
import type { DefinitionKind, Expression } from "../../../read/facts.ts";
import { type Node, required } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { isAnonymous, isSingleton, memberKey, TOP_LEVEL } from "../keys.ts";
import { contextAt, defineMember, enter, KIND, type Member, newSection, SIGNATURE, type Side } from "./context.ts";
import { singletonFor } from "./modules.ts";
import { callAround, methodOf, wordOf } from "./nodes.ts";

export const MODIFIERS = new Set(["private", "protected", "public", "module_function", "private_class_method"]);

function kindOf(holder: string, name: string): DefinitionKind {
  if (holder === TOP_LEVEL) return "function";
  return name === "initialize" && !isSingleton(holder) && !isAnonymous(holder) ? "constructor" : "method";
}

export function defineMethod(reader: Reader, node: Node, method: Omit<Member, "kind">): number {
  const { holder, name, value } = method;
  const { section, instance } = contextAt(reader, node);
  const definition = defineMember(reader, node, { ...method, kind: kindOf(holder, name) });
  section.methods.set(memberKey(holder, name), { definition, value });
  if (holder === instance.holder) modify(reader, node, section.modifier, name);
  return definition;
}

export function readMethod(reader: Reader, node: Node): void {
  const written = node.get("name");
  const object = node.field("object");
  const side = object ? singletonFor(reader, node, object) : contextAt(reader, node).instance;
  const name = written.text;
  const value: Expression = ["scope", reader.scopeOf(node)];
  const body = (node.field("parameters") ?? written).next;
  const definition = defineMethod(reader, node, { holder: side.holder, name, value, written, body });
  const row = required(reader.definitions[definition]);
  // Inside `class << self`, nothing in the line itself tells a class method.
  if (isSingleton(side.holder)) row[SIGNATURE] = row[SIGNATURE].replace(/\bdef (?:[\w:]+\.)?/, "def self.");
  // The common rules seek a constructor in the scope of its class.
  if (row[KIND] === "constructor") reader.bind(`.${name}`, "both", value, node, { definition });
  // The result of a `new` of its own may be anything.
  if (name === "new") reader.rowOf(node).returns = null;
  modify(reader, node, methodOf(callAround(node)), name);
  enterMethod(reader, node, name, side);
}

/** `node` is a `def`, or a block that becomes a method. */
export function enterMethod(reader: Reader, node: Node, name: string, self: Side): void {
  const scope = reader.scopeOf(node);
  enter(reader, node, { self, method: { name, scope }, section: newSection() });
  const body = node.field("body");
  if (body) reader.bind("return", "value", reader.expression(body), body.parts.at(-1) ?? body, { scope });
}

/** Applies `private` or the like to a method that the class's body has defined. */
export function modify(reader: Reader, node: Node, modifier: string, name: string): void {
  if (!MODIFIERS.has(modifier)) return;
  const { section, instance, singleton } = contextAt(reader, node);
  const { holder } = modifier === "private_class_method" ? singleton : instance;
  const method = section.methods.get(memberKey(holder, name));
  if (!method) return;
  const { definition, value } = method;
  if (modifier === "module_function") {
    reader.bind(memberKey(singleton.holder, name), "both", value, node, { definition });
    return;
  }
  const row = required(reader.definitions[definition]);
  const prefix = modifier === "public" ? "" : `${modifier.replace("_class_method", "")} `;
  row[SIGNATURE] = prefix + row[SIGNATURE].replace(/^(?:private|protected) /, "");
}

/** `alias` or `alias_method`. A call of the alias is a call of the original too. */
export function readAlias(reader: Reader, node: Node, written: Node, original: Node): void {
  const [name = "", originalName = ""] = [written, original].map((each) => wordOf(each) || each.text);
  if (![name, originalName].every((each) => /^[^\s$"]+$/.test(each))) return;
  const { instance, section } = contextAt(reader, node);
  const { holder } = instance;
  const target: Expression = [".", instance.value, originalName];
  // It keeps the body that the name has now, whatever is defined under that name later.
  const value = section.methods.get(memberKey(holder, originalName))?.value ?? target;
  defineMethod(reader, node, { holder, name, value, written, binding: "alias" });
  reader.rename(originalName, name);
  reader.useMethod(original, "read", target);
}
