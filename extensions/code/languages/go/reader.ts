/** Go's declarations, calls and imports. */

import type { Expression } from "../../read/facts.ts";
import { confinedBlock } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import { perFile, type Syntax } from "../../read/syntax/syntax.ts";
import { lastName, THIS } from "../../read/tables.ts";
import { isGenericCall, readCall, readGenericCall } from "./calls.ts";
import { expressions } from "./expressions.ts";
import { sketch } from "./routes/sketch.ts";
import { passes, takes } from "./signatures.ts";
import { readKey, uses } from "./uses.ts";

export const syntax: Syntax = {
  sketch,
  constructs: {
    function_declaration: { opens: "function", read: readFunction },
    method_declaration: { opens: "function", read: readFunction },
    method_elem: { opens: "function", read: readFunction },
    func_literal: { opens: "closure", read: readSignature },
    function_type: { opens: "closure", read: readSignature },
    type_spec: { opens: "class", read: readType },
    type_alias: { opens: "alias", read: readType },
    struct_type: { when: (node) => !node.holder.is("type_spec"), opens: "class", read: () => {} },

    call_expression: { isCall: true, read: readCall },
    type_conversion_expression: { when: isGenericCall, isCall: true, read: readGenericCall },
    keyed_element: { read: readKey },

    package_clause: { read: readPackage },
    import_spec: { read: readImport },

    field_declaration: { read: readField },
    var_spec: { read: readVariable },
    const_spec: { read: readVariable },
    short_var_declaration: { read: readShortDeclaration },
    receive_statement: { when: (node) => node.has(":="), read: readReceive },
    range_clause: { read: readRange },
    type_switch_statement: { read: readTypeSwitch },
    type_case: { read: readTypeCase },
  },
  expressions,
  uses,
  signatures: { takes, passes },
  wrappers: ["type_declaration"],
};

function readPackage(reader: Reader, node: Node): void {
  reader.package = node.part()?.text;
  reader.bind("*", "alias", ["import", "."], node);
}

function readImport(reader: Reader, node: Node): void {
  const path = node.textOf("path").replace(/["`]/g, "");
  const alias = node.textOf("name") || usualPackageName(path);
  reader.bind(alias === "." ? "*" : alias, "alias", reader.imported(path), node);
}

/** `yaml` for `gopkg.in/yaml.v3`, `redis` for `…/go-redis/v9`. */
function usualPackageName(path: string): string {
  const folders = path.replace(/\/v\d+$/, "").split("/");
  return folders.at(-1)?.replace(/^go-|[.-](go|v\d+)$/g, "") ?? "";
}

function readFunction(reader: Reader, node: Node): void {
  const name = node.get("name");
  const body = node.field("body");
  const receiver = node.field("receiver")?.part();
  readSignature(reader, node);
  if (receiver) {
    const target = reader.of(receiver, "type");
    reader.rowOf(node).target = target;
    reader.define(node, name, "method", body, lastName(target));
    reader.bind(receiver.textOf("name"), "declared", THIS, receiver, { scope: reader.scopeOf(node) });
  } else {
    const isMethod = node.is("method_elem");
    const definition = reader.define(node, name, isMethod ? "method" : "function", body);
    reader.bind(isMethod ? `.${name.text}` : name.text, "value", reader.expression(node), node, { definition });
  }
}

function readSignature(reader: Reader, node: Node): void {
  const row = reader.rowOf(node);
  readTypeParameters(reader, node);
  row.parameters = readParameters(reader, node, node.partsOf("parameters"));
  row.arity = [row.parameters.length, row.parameters.length];
  const result = node.field("result");
  if (!result) return;
  const types = result.is("parameter_list") ? readParameters(reader, node, result.parts) : [reader.expression(result)];
  row.returns = types.length === 1 ? types[0] : ["tuple", ...types];
}

/** Binds the names of parameters or of named results, and returns the type of each. */
function readParameters(reader: Reader, node: Node, declarations: Node[]): Expression[] {
  const scope = reader.scopeOf(node);
  return declarations.flatMap((declaration) => {
    const written = reader.of(declaration, "type");
    const type: Expression = declaration.is("variadic_parameter_declaration") ? ["<>", "[]", written] : written;
    const names = declaration.fields("name");
    for (const name of names) reader.bind(name.text, "declared", ["is", type], declaration, { scope });
    return names.length > 0 ? names.map(() => type) : [type];
  });
}

function readTypeParameters(reader: Reader, node: Node): void {
  for (const declaration of node.partsOf("type_parameters")) {
    for (const name of declaration.fields("name")) reader.typeParameter(node, name, reader.of(declaration, "type"));
  }
}

function readType(reader: Reader, node: Node): void {
  const name = node.get("name");
  const written = node.get("type");
  const row = reader.rowOf(node);
  const hasMembers = written.is("struct_type", "interface_type");
  const [, members] = written.children;
  const definition = hasMembers
    ? reader.define(node, name, written.is("struct_type") ? "struct" : "interface", members)
    : reader.define(node, name, "type");
  reader.bind(name.text, "both", reader.expression(node), node, { definition });
  readTypeParameters(reader, node);
  if (node.is("type_alias") || !hasMembers) row.returns = reader.expression(written);
  else reader.extend(row, reader.all(written.parts.filter((each) => each.is("type_elem"))));
}

function readField(reader: Reader, node: Node): void {
  const type = reader.of(node, "type");
  const names = node.fields("name");
  if (names.length === 0) {
    // An embedded field has its type's name, so a use of the one is a use of the other.
    reader.bind(`.${lastName(type)}`, "alias", type, node);
    reader.extend(reader.innermost, [type]);
  }
  const owner = ownerOfFields(reader, node.holder.holder);
  for (const name of names) {
    const definition = owner === undefined || name.text === "_" ? undefined : reader.defineField(node, name, { owner });
    reader.bind(`.${name.text}`, "declared", ["is", type], node, { definition });
    if (definition !== undefined) fieldDefinitions(reader).set(node, definition);
  }
}

const fieldDefinitions = perFile(() => new Map<Node, number>());

/** A struct's own definition, or that of the field whose type it is. The fields of any other struct have no owner. */
function ownerOfFields(reader: Reader, struct: Node): number | undefined {
  let { holder } = struct;
  while (holder.type.endsWith("_type")) holder = holder.holder;
  return holder.is("type_spec") ? reader.rowOf(holder).definition : fieldDefinitions(reader).get(holder);
}

function readVariable(reader: Reader, node: Node): void {
  const names = node.fields("name");
  const declared: Expression = ["is", reader.of(node, "type")];
  declare(reader, node, names, node.field("type") ? names.map(() => declared) : reader.each(node.field("value")));
}

function readShortDeclaration(reader: Reader, node: Node): void {
  declare(reader, node, node.partsOf("left"), reader.each(node.field("right")));
}

function readReceive(reader: Reader, node: Node): void {
  declare(reader, node, node.partsOf("left"), [reader.of(node, "right")]);
}

function readRange(reader: Reader, node: Node): void {
  declare(reader, node, node.partsOf("left"), [null, ["[]", reader.of(node, "right")]]);
}

function declare(reader: Reader, node: Node, names: Node[], values: Expression[]): void {
  let { holder } = node;
  while (holder.parent && !/(block|_statement|_case)$/.test(holder.type)) holder = holder.parent;
  const block = reader.block(holder, { confined: true });
  // The second of `v, ok :=` is a flag; only a call gives a tuple.
  const [first] = values;
  const unpacksCall = typeof first === "number" && values.length === 1 && names.length > 1;
  for (const [index, name] of names.entries()) {
    const definition = reader.isTopLevel && name.text !== "_" ? reader.define(node, name, "variable") : undefined;
    const value: Expression = unpacksCall ? ["item", first, index] : (values[index] ?? null);
    reader.bind(name.text, "value", value, node, { definition, block });
  }
}

/** Where no case names a single type, the `v` of `switch v := x.(type)` is what `x` is. */
function readTypeSwitch(reader: Reader, node: Node): void {
  const alias = node.field("alias");
  const value = node.get("value");
  const block = confinedBlock(value.end, node.end);
  if (alias) reader.bind(alias.text, "value", reader.expression(value), value, { block });
}

/** A case of `switch v := x.(type)`. */
function readTypeCase(reader: Reader, node: Node): void {
  const alias = node.holder.field("alias");
  if (!alias) return;
  const value: Expression = ["is", ["|", ...reader.all(node.fields("type"))]];
  const block = confinedBlock(node.start, node.end);
  reader.bind(alias.text, "narrowed", value, node, { after: node.start, block });
}
