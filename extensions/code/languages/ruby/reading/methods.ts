/** Methods, their aliases and their visibility. */
import { DEFINITION, type DefinitionKind, type Expression } from "../../../read/facts.ts";
import { type Node, required } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { isAnonymous, isSingleton, memberKey, TOP_LEVEL } from "../keys.ts";
import { contextAt, defineMember, enter, type Member, newClassBody, type SelfObject } from "./context.ts";
import { singletonFor } from "./modules.ts";
import { callAround, literalTextOf, methodOf } from "./nodes.ts";

export const MODIFIERS = new Set(["private", "protected", "public", "module_function", "private_class_method"]);

function kindOf(holder: string, name: string): DefinitionKind {
  if (holder === TOP_LEVEL) return "function";
  return name === "initialize" && !isSingleton(holder) && !isAnonymous(holder) ? "constructor" : "method";
}

export function defineMethod(reader: Reader, node: Node, method: Omit<Member, "kind">): number {
  const { holder, name, value } = method;
  const { classBody, instance } = contextAt(reader, node);
  const definition = defineMember(reader, node, { ...method, kind: kindOf(holder, name) });
  classBody.methods.set(memberKey(holder, name), { definition, value });
  if (holder === instance.holder) applyModifier(reader, node, classBody.modifier, name);
  return definition;
}

export function readMethod(reader: Reader, node: Node): void {
  const written = node.get("name");
  const object = node.field("object");
  const self = object ? singletonFor(reader, node, object) : contextAt(reader, node).instance;
  const name = written.text;
  const value: Expression = ["scope", reader.scopeOf(node)];
  const body = (node.field("parameters") ?? written).next;
  const definition = defineMethod(reader, node, { holder: self.holder, name, value, written, body });
  const row = required(reader.definitions[definition]);
  // Inside `class << self`, nothing in the line itself tells a class method.
  if (isSingleton(self.holder)) {
    row[DEFINITION.signature] = row[DEFINITION.signature].replace(/\bdef (?:[\w:]+\.)?/, "def self.");
  }
  // The linker's common rules look for a constructor in the scope of its class.
  if (kindOf(self.holder, name) === "constructor") reader.bind(`.${name}`, "both", value, node, { definition });
  // A class that defines its own `new` may return anything from it.
  if (name === "new") reader.rowOf(node).returns = null;
  applyModifier(reader, node, methodOf(callAround(node)), name);
  enterMethod(reader, node, name, self);
}

/** `node` is a `def`, or a block that becomes a method. */
export function enterMethod(reader: Reader, node: Node, name: string, self: SelfObject): void {
  const scope = reader.scopeOf(node);
  enter(reader, node, { self, method: { name, scope }, classBody: newClassBody() });
  const body = node.field("body");
  if (body) reader.bind("return", "value", reader.expression(body), body.parts.at(-1) ?? body, { scope });
}

/** Applies `private` or the like to a method that the class's body has defined. */
export function applyModifier(reader: Reader, node: Node, modifier: string, name: string): void {
  if (!MODIFIERS.has(modifier)) return;
  const { classBody, instance, singleton } = contextAt(reader, node);
  const { holder } = modifier === "private_class_method" ? singleton : instance;
  const method = classBody.methods.get(memberKey(holder, name));
  if (!method) return;
  const { definition, value } = method;
  if (modifier === "module_function") {
    reader.bind(memberKey(singleton.holder, name), "both", value, node, { definition });
    return;
  }
  const row = required(reader.definitions[definition]);
  const prefix = modifier === "public" ? "" : `${modifier.replace("_class_method", "")} `;
  row[DEFINITION.signature] = prefix + row[DEFINITION.signature].replace(/^(?:private|protected) /, "");
}

/** `alias` or `alias_method`. A call of the alias is a call of the original too. */
export function readAlias(reader: Reader, node: Node, written: Node, original: Node): void {
  const [name = "", originalName = ""] = [written, original].map((each) => literalTextOf(each) || each.text);
  if (![name, originalName].every((each) => /^[^\s$"]+$/.test(each))) return;
  const { instance, classBody } = contextAt(reader, node);
  const { holder } = instance;
  const target: Expression = [".", instance.value, originalName];
  // It keeps the body that the name has now, whatever is defined under that name later.
  const value = classBody.methods.get(memberKey(holder, originalName))?.value ?? target;
  defineMethod(reader, node, { holder, name, value, written, binding: "alias" });
  reader.rename(originalName, name);
  reader.useMethod(original, "read", target);
}
