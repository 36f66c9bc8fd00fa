/** Rust's items and calls. */
import type { DefinitionKind, Expression } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import type { Construct, Syntax } from "../../read/syntax/syntax.ts";
import { lastName } from "../../read/tables.ts";
import { conditionOf, positionalField, readLet, readLoop, readMatchArm, readUse, unpack } from "./bindings.ts";
import { expressions, inMacro } from "./expressions.ts";
import { passes, takes } from "./signatures.ts";
import {
  isFunctionPath,
  isInMacro,
  readFieldPattern,
  readFormatString,
  readFunctionPath,
  readKeys,
  readNameInMacro,
  uses,
} from "./uses.ts";

export const syntax: Syntax = {
  constructs: {
    function_item: { opens: "function", read: readFunction },
    function_signature_item: { opens: "function", read: readFunction },
    closure_expression: { opens: "closure", read: readClosure },
    struct_item: typeItem("struct"),
    union_item: typeItem("struct"),
    enum_item: typeItem("enum"),
    trait_item: typeItem("trait"),
    type_item: { opens: "alias", read: readAlias },
    impl_item: { opens: "extension", read: readImpl },
    mod_item: [
      { when: (node) => node.field("body") !== undefined, opens: "module", read: readInlineModule },
      { read: readFileModule },
    ],
    macro_definition: { read: readMacro },

    call_expression: { isCall: true, read: readCall },
    macro_invocation: { isCall: true, read: readCall },
    identifier: [
      { when: isCallInMacro, isCall: true, read: readCallInMacro },
      { when: isInMacro, read: readNameInMacro },
    ],

    scoped_identifier: { when: isFunctionPath, read: readFunctionPath },
    struct_expression: { read: readKeys },
    field_pattern: { read: readFieldPattern },
    string_literal: { when: isInMacro, read: readFormatString },

    use_declaration: { read: readUse },

    field_declaration: { read: readField },
    enum_variant: { read: readVariant },
    field_declaration_list: { when: (node) => node.holder.is("enum_variant"), opens: "class", read: readVariantFields },
    ordered_field_declaration_list: { read: readPositionalFields },
    const_item: [{ when: isInImpl, opens: "function", read: readAssociatedConstant }, { read: readConstant }],
    static_item: { read: readConstant },
    let_declaration: { read: readLet },
    let_condition: { read: readLet },
    for_expression: { read: readLoop },
    match_arm: { read: readMatchArm },
  },
  expressions,
  uses,
  signatures: { takes, passes },
  attributes: ["attribute_item"],
};

function readFunction(reader: Reader, node: Node): void {
  const name = node.get("name");
  const { kind, target } = reader.innermost;
  const isMethod = kind === "class" || kind === "extension";
  const definition = reader.define(node, name, isMethod ? "method" : "function", node.field("body"), lastName(target));
  // The linker gives the methods of an `impl` to its target.
  if (kind !== "extension") {
    const key = isMethod ? `.${name.text}` : name.text;
    reader.bind(key, "value", reader.expression(node), node, { definition, block: conditionOf(node) });
  }
  readTypeParameters(reader, node);
  readParameters(reader, node);
  reader.rowOf(node).returns = reader.of(node, "return_type");
}

function readClosure(reader: Reader, node: Node): void {
  readParameters(reader, node);
  const body = node.get("body");
  // At the body's end, where all of its own bindings have taken effect.
  reader.bind("return", "value", reader.expression(body), body.children.at(-1) ?? body, {
    scope: reader.scopeOf(node),
  });
  reader.rowOf(node).expected = reader.expectedArgument(node);
}

function readTypeParameters(reader: Reader, node: Node): void {
  const predicates = node.part("where_clause")?.parts ?? [];
  for (const each of node.partsOf("type_parameters")) {
    if (each.type.startsWith("lifetime")) continue;
    const name = each.field("name") ?? each;
    const bounded = each.field("bounds") ? each : predicates.findLast((it) => it.textOf("left") === name.text);
    reader.typeParameter(node, name, reader.expression(bounded?.field("bounds")));
  }
}

function readParameters(reader: Reader, node: Node): void {
  const scope = reader.scopeOf(node);
  const parameters = node.partsOf("parameters").filter((each) => !each.is("self_parameter", "attribute_item"));
  for (const [index, parameter] of parameters.entries()) {
    for (const [name, item] of unpack(reader, parameter.field("pattern") ?? parameter, ["parameter", scope, index])) {
      reader.bind(name, "value", item, parameter, { scope });
    }
  }
  reader.rowOf(node).parameters = parameters.map((parameter) => reader.of(parameter, "type"));
}

function typeItem(kind: DefinitionKind): Construct {
  return { opens: "class", read: (reader, node) => readType(reader, node, kind) };
}

function readType(reader: Reader, node: Node, kind: DefinitionKind): void {
  const name = node.get("name");
  const definition = reader.define(node, name, kind, node.field("body"));
  // An associated type is reached only through `Self::`, and must not hide a type of its name.
  const key = reader.innermost.kind === "extension" ? `.${name.text}` : name.text;
  reader.bind(key, "both", reader.expression(node), node, { definition, block: conditionOf(node) });
  readTypeParameters(reader, node);
  reader.extend(reader.rowOf(node), reader.each(node.field("bounds")));
}

function readAlias(reader: Reader, node: Node): void {
  readType(reader, node, "type");
  reader.rowOf(node).returns = reader.of(node, "type");
}

function readImpl(reader: Reader, node: Node): void {
  const row = reader.rowOf(node);
  row.target = reader.of(node, "type");
  readTypeParameters(reader, node);
  if (!node.field("trait")) return;
  reader.extend(row, [reader.of(node, "trait")]);
  reader.extended.add(lastName(row.target));
}

function readInlineModule(reader: Reader, node: Node): void {
  const definition = reader.define(node, node.get("name"), "module", node.field("body"));
  reader.bind(node.textOf("name"), "type", reader.expression(node), node, { definition });
}

function readFileModule(reader: Reader, node: Node): void {
  const name = node.textOf("name");
  reader.bind(name, "type", reader.imported(`self::${name}`), node);
}

function readMacro(reader: Reader, node: Node): void {
  const name = node.get("name");
  reader.bind(name.text, "value", null, node, { definition: reader.define(node, name, "macro", name.next) });
}

function readCall(reader: Reader, node: Node): void {
  const callee = node.field("function") ?? node.get("macro");
  const withoutTypeArguments = callee.field("function") ?? callee;
  reader.call(node, withoutTypeArguments, reader.expression(callee), reader.each(node.field("arguments")));
}

/** A macro's arguments are only tokens to the grammar. `name(…)` and `name!(…)` among them are taken for calls. */
function isCallInMacro({ holder, next }: Node): boolean {
  if (!holder.is("token_tree")) return false;
  const brackets = next?.is("!") ? next.next : next;
  return brackets?.type === "token_tree" && brackets.has("(");
}

function readCallInMacro(reader: Reader, name: Node): void {
  reader.call(name, name, inMacro(reader, name), []);
}

function readField(reader: Reader, node: Node): void {
  const definition = reader.defineField(node, node.get("name"));
  reader.bind(`.${node.textOf("name")}`, "declared", ["is", reader.of(node, "type")], node, { definition });
}

function readPositionalFields(reader: Reader, list: Node): void {
  for (const [index, type] of list.fields("type").entries()) {
    const names = [positionalField(list.holder.textOf("name"), index)];
    if (list.holder.is("struct_item")) names.push(`${index}`);
    for (const name of names) reader.bind(`.${name}`, "declared", ["is", reader.expression(type)], type);
  }
}

/** A variant with fields constructs its enum. One without is a value of it. */
function readVariant(reader: Reader, node: Node): void {
  const body = node.field("body");
  const type: Expression = ["scope", body && reader.opensScope(body) ? reader.scopeOf(body) : reader.scope];
  const definition = reader.defineField(node, node.get("name"), { kind: "enum member" });
  reader.bind(`.${node.textOf("name")}`, "value", body ? type : ["new", type], node, { definition });
}

/** Variants may have fields of one name, so each has a scope for its own, which inherits the enum's methods. */
function readVariantFields(reader: Reader, list: Node): void {
  reader.rowOf(list).bases = [["scope", reader.scope]];
}

function isInImpl({ holder }: Node): boolean {
  return holder.parent?.is("impl_item") ?? false;
}

/** The linker gives an `impl`'s functions to its target, so a constant there stands as one that is read by its name. */
function readAssociatedConstant(reader: Reader, node: Node): void {
  reader.define(node, node.get("name"), "field", undefined, lastName(reader.innermost.target));
  Object.assign(reader.rowOf(node), { traits: ["getter"], returns: reader.of(node, "type") });
}

function readConstant(reader: Reader, node: Node): void {
  const name = node.get("name");
  const value: Expression = ["is", reader.of(node, "type")];
  if (reader.innermost.kind === "class") {
    reader.bind(`.${name.text}`, "declared", value, node, { definition: reader.defineField(node, name) });
  } else {
    const definition = reader.innermost.kind === "module" ? reader.define(node, name, "variable") : undefined;
    reader.bind(name.text, "declared", value, node, { definition, block: conditionOf(node) });
  }
}
