/** Java's declarations, calls and imports. */

import { confinedBlock, type DefinitionKind, type Expression } from "../../read/facts.ts";
import { type Node, required } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import type { Construct, Syntax } from "../../read/syntax/syntax.ts";
import { memberChain } from "../../read/tables.ts";
import { CONSTRUCTOR } from "../jvm/keys.ts";
import { arrayOf, expressions } from "./expressions.ts";
import { sketch } from "./routes/sketch.ts";
import { passes, takes } from "./signatures.ts";
import { readAnnotation, readCaseLabel, readMethodReference, uses, wordsOf } from "./uses.ts";

export const syntax: Syntax = {
  sketch,
  constructs: {
    method_declaration: { opens: "function", read: readMethod },
    constructor_declaration: { opens: "function", read: readMethod },
    annotation_type_element_declaration: { opens: "function", read: readMethod },
    lambda_expression: { opens: "closure", read: readLambda },
    class_declaration: typeDeclaration("class"),
    record_declaration: typeDeclaration("class"),
    enum_declaration: typeDeclaration("enum"),
    interface_declaration: typeDeclaration("interface"),
    annotation_type_declaration: typeDeclaration("interface"),
    class_body: { when: isAnonymousClass, opens: "class", read: readAnonymousClass },

    method_invocation: { isCall: true, read: readCall },
    object_creation_expression: { isCall: true, read: readCreation },
    explicit_constructor_invocation: { isCall: true, read: readConstructorCall },

    annotation: { read: readAnnotation },
    marker_annotation: { read: readAnnotation },
    method_reference: { read: readMethodReference },
    switch_label: { read: readCaseLabel },

    package_declaration: { read: readPackage },
    import_declaration: { read: readImport },

    variable_declarator: [
      { when: (node) => node.holder.is("field_declaration", "constant_declaration"), read: readField },
      { when: (node) => !node.holder.is("spread_parameter"), read: readVariable },
    ],
    resource: { when: (node) => node.field("name") !== undefined, read: readVariable },
    catch_formal_parameter: { read: readVariable },
    enum_constant: { read: readEnumConstant },
    enhanced_for_statement: { read: readLoop },
    instanceof_expression: { when: (node) => node.field("name") !== undefined, read: readInstanceOf },
    type_pattern: { read: readTypePattern },
    record_pattern_component: { read: readTypePattern },
  },
  expressions,
  uses,
  signatures: { takes, passes },
};

function dottedName(node: Node): string {
  return node.part("scoped_identifier", "identifier")?.text ?? "";
}

/** The name that `node` declares, as a member if it stands in a class. */
function keyOf(reader: Reader, node: Node): string {
  return (reader.innermost.kind === "class" ? "." : "") + node.textOf("name");
}

function readPackage(reader: Reader, node: Node): void {
  reader.package = dottedName(node);
}

function readImport(reader: Reader, node: Node): void {
  const names = dottedName(node).split(".");
  const firstClass = names.findIndex((name) => !/^\p{Ll}/u.test(name));
  const packageLength = firstClass < 0 ? names.length : firstClass;
  // The class is part of the specifier, so that the import leads to one file and not to its whole package.
  const module = reader.imported(names.slice(0, packageLength + 1).join("."));
  const name = node.has("asterisk") ? "*" : required(names.at(-1));
  reader.bind(name, "alias", memberChain(names.slice(packageLength), module), node);
  const words = wordsOf(required(node.part("scoped_identifier", "identifier"))).slice(packageLength);
  for (const [index, word] of words.entries()) {
    reader.use(word, "import", memberChain(names.slice(packageLength, packageLength + index + 1), module));
  }
}

function typeDeclaration(kind: DefinitionKind): Construct {
  return { opens: "class", read: (reader, node) => readType(reader, node, kind) };
}

function readType(reader: Reader, node: Node, kind: DefinitionKind): void {
  const scope = reader.scopeOf(node);
  const definition = reader.define(node, node.get("name"), kind, node.field("body"));
  reader.bind(keyOf(reader, node), "both", ["scope", scope], node, { definition });
  readTypeParameters(reader, node);
  const interfaces = (node.field("interfaces") ?? node.part("extends_interfaces"))?.part();
  reader.extend(reader.rowOf(node), [...reader.each(node.field("superclass")), ...reader.each(interfaces)]);
  // Each component of a record is a field and a method.
  for (const component of node.partsOf("parameters")) {
    const name = `.${component.textOf("name")}`;
    const type = reader.of(component, "type");
    const written = component.field("name");
    const field = { scope, definition: written && reader.defineField(component, written, { owner: definition }) };
    reader.bind(name, "declared", ["is", type], component, field);
    reader.bind(name, "value", ["is", ["<>", "Supplier", type]], component, field);
  }
}

function isAnonymousClass(body: Node): boolean {
  return body.holder.is("object_creation_expression", "enum_constant");
}

function readAnonymousClass(reader: Reader, body: Node): void {
  reader.extend(reader.rowOf(body), [reader.of(body.holder, "type")]);
}

function readMethod(reader: Reader, node: Node): void {
  const isConstructor = node.is("constructor_declaration");
  const definition = reader.define(
    node,
    node.get("name"),
    isConstructor ? "constructor" : "method",
    node.field("body"),
  );
  reader.bind(isConstructor ? `.${CONSTRUCTOR}` : keyOf(reader, node), "value", reader.expression(node), node, {
    definition,
  });
  const isAbstractInInterface = node.holder.is("interface_body") && !node.field("body");
  // A lambda of the interface's type implements this method, and so gets its parameter types from it.
  if (isAbstractInInterface) reader.bind(".()", "value", reader.expression(node), node);
  readTypeParameters(reader, node);
  readParameters(reader, node);
  reader.rowOf(node).returns = reader.of(node, "type");
}

function readLambda(reader: Reader, node: Node): void {
  readParameters(reader, node);
  reader.rowOf(node).expected = reader.expectedArgument(node);
}

function readTypeParameters(reader: Reader, node: Node): void {
  for (const each of node.partsOf("type_parameters")) {
    reader.typeParameter(node, required(each.part("type_identifier")), reader.expression(each.part("type_bound")));
  }
}

function readParameters(reader: Reader, node: Node): void {
  const row = reader.rowOf(node);
  const scope = reader.scopeOf(node);
  const written = node.field("parameters");
  const parameters = written?.is("identifier") ? [written] : (written?.parts ?? []);
  row.parameters = parameters.map((parameter, index): Expression => {
    const name = (parameter.part("variable_declarator") ?? parameter).field("name") ?? parameter;
    reader.bind(name.text, "declared", ["parameter", scope, index], parameter, { scope });
    if (!parameter.is("spread_parameter")) return arrayOf(reader.of(parameter, "type"), parameter.field("dimensions"));
    return ["<>", "[]", reader.expression(parameter.parts.at(-2))];
  });
  const count = parameters.length;
  row.arity = parameters.at(-1)?.is("spread_parameter") ? [count - 1, -1] : [count, count];
}

function readCall(reader: Reader, node: Node): void {
  const name = node.get("name");
  const callee: Expression = node.field("object") ? [".", reader.of(node, "object"), name.text] : name.text;
  reader.call(node, name, callee, reader.each(node.field("arguments")));
}

function readCreation(reader: Reader, node: Node): void {
  reader.call(node, node.get("type"), ["new", reader.of(node, "type")], reader.each(node.field("arguments")));
}

/** `this(…)` and `super(…)`. */
function readConstructorCall(reader: Reader, node: Node): void {
  const owner = node.get("constructor");
  reader.call(node, owner, [".", reader.expression(owner), CONSTRUCTOR], reader.each(node.field("arguments")));
}

/** The fields of an anonymous class are no definitions, since nothing outside it can name them. */
function readField(reader: Reader, node: Node): void {
  const owner = reader.innermost.definition;
  const definition = owner === undefined ? undefined : reader.defineField(node.holder, node.get("name"), { owner });
  const type = arrayOf(reader.of(node.holder, "type"), node.field("dimensions"));
  reader.bind(keyOf(reader, node), "declared", ["is", type], node, { definition });
}

function readVariable(reader: Reader, node: Node): void {
  const declaration = node.is("variable_declarator") ? node.holder : node;
  const type = reader.expression(declaration.field("type") ?? node.part("catch_type"));
  const value: Expression = type === "var" ? reader.of(node, "value") : ["is", arrayOf(type, node.field("dimensions"))];
  const holder = node.is("resource") ? declaration.holder.holder : declaration.holder;
  reader.bind(node.textOf("name"), "declared", value, node, { block: reader.block(holder, { confined: true }) });
}

function readEnumConstant(reader: Reader, node: Node): void {
  const owner = reader.innermost.definition;
  const definition = reader.defineField(node, node.get("name"), { kind: "enum member", owner });
  reader.bind(keyOf(reader, node), "declared", ["new", ["scope", reader.scope]], node, { definition });
}

function readLoop(reader: Reader, node: Node): void {
  const name = node.get("name");
  const items = node.get("value");
  const type = reader.of(node, "type");
  const value: Expression = type === "var" ? ["each", reader.expression(items)] : ["is", type];
  reader.bind(name.text, "declared", value, name, { after: items.end, block: confinedBlock(node.start, node.end) });
}

/** `x instanceof Type name`. */
function readInstanceOf(reader: Reader, node: Node): void {
  reader.bind(node.textOf("name"), "declared", ["is", reader.of(node, "right")], node.get("name"));
}

/** `case Type name`, and a component of a record's pattern. */
function readTypePattern(reader: Reader, node: Node): void {
  const name = node.part("identifier");
  if (name) reader.bind(name.text, "declared", ["is", reader.expression(node.part())], name);
}
