/** Classes, interfaces, objects and aliases, with their constructors. */
import type { DefinitionKind, Expression } from "../../../read/facts.ts";
import { type Node, required } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { COMPANION, CONSTRUCTOR, FUNCTION } from "../../jvm/keys.ts";
import { bodyOf, hasModifierToken, keyOf, nameOf } from "./nodes.ts";
import { parametersOf, readParameters, takes, typeOfParameter } from "./parameters.ts";
import { readTypeParameters } from "./types.ts";

function kindOf(node: Node): DefinitionKind {
  if (node.has("interface")) return "interface";
  return hasModifierToken(node, "enum") ? "enum" : "class";
}

export function readClass(reader: Reader, node: Node): void {
  const scope = reader.scopeOf(node);
  const name = node.get("name");
  const kind = kindOf(node);
  const definition = reader.define(node, name, kind, bodyOf(node));
  reader.bind(keyOf(reader, name), "both", ["scope", scope], node, { definition, after: node.start });
  readTypeParameters(reader, node);
  readBases(reader, node);

  const self = nameOf(name);
  const generate = (member: string, type: Expression): void =>
    reader.bind(`.${member}`, "value", ["is", type], name, { scope });
  // `copy` gets the class as its parameter type, so that the `name` in `copy(name = …)` links to that property.
  if (hasModifierToken(node, "data")) generate("copy", ["<>", FUNCTION, self, self]);
  if (kind === "enum") {
    generate("valueOf", ["<>", FUNCTION, self]);
    generate("values", ["<>", FUNCTION, ["<>", "Array", self]]);
    generate("entries", ["<>", "List", self]);
  }
  // A `fun interface` is made from a lambda of its own type.
  if (node.has("fun")) reader.rowOf(node).parameters = [self];
}

export function readBases(reader: Reader, node: Node): void {
  const written = node.part("delegation_specifiers")?.parts.map(({ parts }) => parts.at(-1)) ?? [];
  const types = written.map((each) => (each?.is("constructor_invocation", "explicit_delegation") ? each.part() : each));
  reader.extend(
    reader.rowOf(node),
    types.map((each) => reader.expression(each)),
  );
}

/** An object's name is both a type and the one instance of that. */
export function readObject(reader: Reader, node: Node): void {
  const scope = reader.scopeOf(node);
  const name = node.field("name");
  const definition = reader.define(node, name ?? "Companion", "class", bodyOf(node));
  const key = name ? keyOf(reader, name) : ".Companion";
  const instance: Expression = ["new", ["scope", scope]];
  reader.bind(key, key.startsWith(".") ? "both" : "type", ["scope", scope], node, { definition });
  reader.bind(key, "declared", instance, node, { definition });
  if (node.is("companion_object")) reader.bind(`.${COMPANION}`, "declared", instance, node);
  readBases(reader, node);
}

export function readAlias(reader: Reader, node: Node): void {
  const name = node.get("type");
  const definition = reader.define(node, name, "type");
  reader.bind(keyOf(reader, name), "both", ["scope", reader.scopeOf(node)], node, { definition });
  readTypeParameters(reader, node);
  reader.rowOf(node).returns = reader.expression(node.parts.at(-1));
}

export function readConstructor(reader: Reader, node: Node): void {
  const [className = "constructor"] = reader.definitions[reader.innermost.definition ?? -1] ?? [];
  const definition = reader.define(node, className, "constructor", bodyOf(node));
  reader.bind(`.${CONSTRUCTOR}`, "value", reader.expression(node), node, { definition });
  readParameters(reader, node);
}

/** A primary constructor is a definition only beside other constructors. Alone, it is part of its class's signature. */
export function readPrimaryConstructor(reader: Reader, node: Node): void {
  if (bodyOf(node.holder)?.has("secondary_constructor")) {
    readConstructor(reader, node);
  } else {
    reader.bind(`.${CONSTRUCTOR}`, "value", reader.expression(node), node);
    reader.innermost.takes = takes(node);
    readParameters(reader, node);
  }
  const isData = hasModifierToken(node.holder, "data");
  for (const [index, parameter] of parametersOf(node).entries()) {
    const name = required(parameter.part("identifier"));
    const value: Expression = ["is", typeOfParameter(reader, parameter)];
    // A data class can be destructured by position, as in `val (a, b) = pair`.
    if (isData) reader.bind(`.${index}`, "declared", value, parameter);
    if (parameter.has("val", "var")) {
      const definition = reader.defineField(parameter, name, { owner: reader.innermost.definition });
      reader.bind(keyOf(reader, name), "declared", value, parameter, { definition });
    } else {
      // Without `val` or `var` it is no property, but the class's initialisers can still use it.
      reader.bind(nameOf(name), "declared", value, parameter);
    }
  }
}

export function readEnumEntry(reader: Reader, node: Node): void {
  const name = required(node.part("identifier"));
  const definition = reader.defineField(node, name, { kind: "enum member", owner: reader.innermost.definition });
  reader.bind(keyOf(reader, name), "declared", ["new", ["scope", reader.scope]], node, { definition });
}

export function readEnumEntryBody(reader: Reader, body: Node): void {
  const entry = body.holder;
  const enumClass = entry.holder.holder;
  reader.extend(reader.rowOf(body), [nameOf(enumClass.field("name"))]);
}
