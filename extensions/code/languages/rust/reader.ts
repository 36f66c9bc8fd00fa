/** Rust's items. */

import { DEFINITION, type DefinitionKind, unconfinedBlock } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import type { Construct, Syntax } from "../../read/syntax/syntax.ts";
import { attributesOf, conditionOf } from "./attributes.ts";
import { readLet, readLoop, readMatchArm, unpack } from "./bindings.ts";
import { readCall } from "./calls.ts";
import { expressions } from "./expressions.ts";
import {
  isInImpl,
  readAssociatedConstant,
  readConstant,
  readField,
  readPositionalFields,
  readVariant,
  readVariantFields,
} from "./fields.ts";
import { readExternCrate, readUse } from "./imports.ts";
import { isCallInMacro, readCallInMacro } from "./macros.ts";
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
import { targetName } from "./vocabulary.ts";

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
    associated_type: { read: readAssociatedType },
    impl_item: { opens: "extension", read: readImpl },
    mod_item: [
      { when: (node) => node.field("body") !== undefined, opens: "module", read: readInlineModule },
      { read: readFileModule },
    ],
    macro_definition: { opens: "function", read: readMacro },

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
    extern_crate_declaration: { when: (node) => node.has("visibility_modifier"), read: readExternCrate },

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
  const definition = reader.define(
    node,
    name,
    isMethod ? "method" : "function",
    node.field("body"),
    targetName(target),
  );
  // The linker gives the methods of an `impl` to its target.
  if (kind !== "extension") {
    const key = isMethod ? `.${name.text}` : name.text;
    reader.bind(key, "value", reader.expression(node), node, { definition, block: conditionOf(node) });
  }
  readTypeParameters(reader, node);
  readParameters(reader, node);
  reader.rowOf(node).returns = reader.of(node, "return_type");
  if (isMethod && !node.partsOf("parameters").some(isSelf)) reader.rowOf(node).traits = ["static"];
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
    const bounded = [each, ...predicates.filter((it) => it.textOf("left") === name.text)];
    const bounds = bounded
      .flatMap((it) => it.partsOf("bounds"))
      .filter((it) => !it.is("lifetime", "removed_trait_bound"));
    reader.typeParameter(node, name, bounds.length > 0 ? ["|", ...reader.all(bounds)] : null);
  }
}

/** `&self`, or `self: Pin<&mut Self>`. */
function isSelf(parameter: Node): boolean {
  return parameter.is("self_parameter") || parameter.textOf("pattern") === "self";
}

function readParameters(reader: Reader, node: Node): void {
  const scope = reader.scopeOf(node);
  const parameters = node.partsOf("parameters").filter((each) => !isSelf(each) && !each.is("attribute_item"));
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
  const definition = reader.define(node, name, kind, node.field("body"), targetName(reader.innermost.target));
  // An associated type is reached only through `Self::`, and must not hide a type of its name.
  const key = reader.innermost.kind === "extension" ? `.${name.text}` : name.text;
  const options = { definition, block: conditionOf(node) };
  // A struct without fields is also the one value of its type.
  const isUnit = node.is("struct_item") && !node.field("body");
  reader.bind(key, isUnit ? "type" : "both", reader.expression(node), node, options);
  if (isUnit) reader.bind(key, "value", ["new", reader.expression(node)], node, options);
  readTypeParameters(reader, node);
  reader.extend(reader.rowOf(node), reader.each(node.field("bounds")));
}

function readAlias(reader: Reader, node: Node): void {
  readType(reader, node, "type");
  reader.rowOf(node).returns = reader.of(node, "type");
}

/** `type Item: Display;` in a trait, where all that is known of the type is its bounds. */
function readAssociatedType(reader: Reader, node: Node): void {
  reader.bind(`.${node.textOf("name")}`, "declared", ["is", reader.of(node, "bounds")], node);
}

function readImpl(reader: Reader, node: Node): void {
  const row = reader.rowOf(node);
  row.target = reader.of(node, "type");
  readTypeParameters(reader, node);
  if (!node.field("trait")) return;
  reader.extend(row, [reader.of(node, "trait")]);
  reader.extended.add(targetName(row.target));
}

function readInlineModule(reader: Reader, node: Node): void {
  const definition = reader.define(node, node.get("name"), "module", node.field("body"));
  reader.bind(node.textOf("name"), "type", reader.expression(node), node, { definition, block: conditionOf(node) });
}

/** `mod name;` leads to a file, below the folders of the inline modules around it or where `#[path]` says. */
function readFileModule(reader: Reader, node: Node): void {
  const name = node.textOf("name");
  const around = reader.open.map((scope) => reader.definitions[reader.rowAt(scope).definition ?? -1]);
  const inlineModules = around.flatMap((row) => row?.[DEFINITION.name] ?? []);
  const [path] = attributesOf(node).flatMap(({ text }) => /^#\[path\s*=\s*"([^"]+)"/.exec(text)?.[1] ?? []);
  const specifier = path === undefined ? ["self", ...inlineModules, name].join("::") : `./${path}`;
  reader.bind(name, "type", reader.imported(specifier), node, { block: conditionOf(node) });
}

/** A function may have the same name, so a macro is bound as a branch, which hides no other binding. */
function readMacro(reader: Reader, node: Node): void {
  const name = node.get("name");
  const definition = reader.define(node, name, "macro", name.next);
  reader.bind(name.text, "value", reader.expression(node), node, {
    definition,
    block: unconfinedBlock(node.start, node.end),
  });
}
