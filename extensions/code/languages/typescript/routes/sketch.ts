/** The sketch of JavaScript and TypeScript: expressions, functions and classes. */

import { FIELDS, type Parameter, type RecordEntry, type Term } from "../../../read/sketch.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Sketcher, SketchSyntax } from "../../../read/syntax/sketcher.ts";
import { firstPart, name, skipped } from "../../../read/syntax/terms.ts";
import { importedBy, unquoted } from "../expressions.ts";
import { hint, mayRequest, mayServe } from "./prefilter.ts";
import { bindPattern, statements } from "./sketch-statements.ts";

const FIELD_TYPES = ["field_definition", "public_field_definition"];

export const sketch: SketchSyntax = {
  hint,
  mayServe,
  mayRequest,
  terms: {
    ...statements,
    identifier: name,
    this: () => ["this"],
    super: () => ["super"],
    number: (sketcher, node) => sketcher.text(node.text),
    false: (sketcher, node) => sketcher.text(node.text),
    string: (sketcher, node) => sketcher.text(node.text.slice(1, -1)),
    regex: (_, node) => ["record", ["source", ["text", node.textOf("pattern")]]],
    template_string: (sketcher, node) => ["+", ...node.parts.map((part) => templatePart(sketcher, part))],
    array: (sketcher, node) => ["list", ...sketcher.all(node.parts)],
    spread_element: (sketcher, node) => ["...", sketcher.term(node.part())],
    object: (sketcher, node) => ["record", ...node.parts.map((part) => entryOf(sketcher, part))],
    member_expression: (sketcher, node) => [".", sketcher.of(node, "object"), node.textOf("property")],
    subscript_expression: (sketcher, node) => ["[]", sketcher.of(node, "object"), sketcher.of(node, "index")],
    binary_expression: binary,
    ternary_expression(sketcher, node) {
      sketcher.of(node, "condition");
      return ["either", sketcher.of(node, "consequence"), sketcher.of(node, "alternative")];
    },
    parenthesized_expression: firstPart,
    await_expression: firstPart,
    as_expression: firstPart,
    satisfies_expression: firstPart,
    non_null_expression: firstPart,
    call_expression: call,
    new_expression: call,

    arrow_function: lambda,
    function_expression: lambda,
    generator_function: lambda,
    function_declaration: (sketcher, node) => bindDeclared(sketcher, node, lambda(sketcher, node)),
    class: classOf,
    class_declaration: (sketcher, node) => bindDeclared(sketcher, node, classOf(sketcher, node)),
    abstract_class_declaration: (sketcher, node) => bindDeclared(sketcher, node, classOf(sketcher, node)),
    enum_declaration: (sketcher, node) =>
      bindDeclared(sketcher, node, ["record", ...node.partsOf("body").map((part) => entryOf(sketcher, part))]),

    type_annotation: firstPart,
    type_identifier: name,
    generic_type: (sketcher, node) => sketcher.of(node, "name"),
    nested_type_identifier: (sketcher, node) => [".", sketcher.of(node, "module"), node.textOf("name")],
    interface_declaration: skipped,
    type_alias_declaration: skipped,
    ambient_declaration: skipped,
  },
};

function templatePart(sketcher: Sketcher, part: Node): Term {
  return part.is("template_substitution") ? sketcher.term(part.part()) : sketcher.text(part.text);
}

function entryOf(sketcher: Sketcher, node: Node): RecordEntry {
  if (node.is("spread_element")) return ["...", sketcher.term(node.part())];
  if (node.is("shorthand_property_identifier")) return [node.text, node.text];
  const key = unquoted(node.field("key") ?? node.field("name"));
  return [key, node.is("method_definition") ? lambda(sketcher, node) : sketcher.of(node, "value")];
}

function binary(sketcher: Sketcher, node: Node): Term {
  const left = sketcher.of(node, "left");
  const right = sketcher.of(node, "right");
  if (node.has("+")) return ["+", left, right];
  if (node.has("&&")) return right;
  return node.has("||", "??") ? ["or", left, right] : null;
}

function call(sketcher: Sketcher, node: Node): Term {
  const specifier = importedBy(node);
  if (specifier !== undefined) return ["or", [".", ["import", specifier], "export="], ["import", specifier]];
  const callee = node.field("function") ?? node.get("constructor");
  return sketcher.call(node, callee, sketcher.term(callee), sketcher.all(node.partsOf("arguments")));
}

function bindDeclared(sketcher: Sketcher, node: Node, value: Term): Term {
  sketcher.bind(node.textOf("name"), value, node);
  return value;
}

function lambda(sketcher: Sketcher, node: Node, annotations: Term[] = []): Term {
  return sketcher.open("function", node, node.field("name"), (block) => {
    const only = node.field("parameter");
    const parameters = only ? [only] : node.partsOf("parameters");
    if (parameters.length > 0) block.parameters = parameters.map((each, at) => parameterOf(sketcher, each, at));
    if (annotations.length > 0) block.annotations = annotations;
    if (node.has("get")) block.isGetter = true;
    const body = node.get("body");
    if (!body.is("statement_block")) sketcher.returns(sketcher.term(body));
    else if (block.name === "constructor") sketcher.term(body);
    else sketcher.body(body);
  });
}

function parameterOf(sketcher: Sketcher, node: Node, index: number): Parameter {
  const pattern = node.field("pattern") ?? node.field("left") ?? node;
  if (pattern.is("rest_pattern")) return [`*${pattern.part()?.text}`];
  const own = pattern.is("identifier") ? pattern.text : `#${index}`;
  if (!pattern.is("identifier")) bindPattern(sketcher, pattern, own, node);
  if (node.has("accessibility_modifier", "readonly")) sketcher.bind(`.${own}`, own, node);
  const fallback = sketcher.term(node.field("value") ?? node.field("right"));
  const type = sketcher.of(node, "type");
  return type === null && fallback === null ? [own] : [own, type, fallback];
}

function classOf(sketcher: Sketcher, node: Node): Term {
  const heritage = node.part("class_heritage");
  const base = sketcher.term(heritage?.part("extends_clause")?.part() ?? heritage?.part());
  const exported = node.holder.is("export_statement") ? node.holder.parts : [];
  const annotations = decorators(sketcher, [...exported, ...node.parts]);
  return sketcher.open("class", node, node.field("name"), (block) => {
    if (base !== null) block.bases = [base];
    if (annotations.length > 0) block.annotations = annotations;
    const members = node.partsOf("body");
    const fields = members.filter((member) => member.is(...FIELD_TYPES));
    for (const method of members.filter((member) => member.is("method_definition"))) {
      const value = lambda(sketcher, method, decorators(sketcher, [...decoratorsBefore(method), ...method.parts]));
      sketcher.bind(`.${method.textOf("name")}`, value, method);
    }
    for (const field of fields.filter((each) => each.has("static"))) bindField(sketcher, field);
    const own = fields.filter((each) => !each.has("static") && each.field("value"));
    if (own.length === 0) return;
    const initialiser = sketcher.open("function", node, undefined, () => {
      for (const field of own) bindField(sketcher, field);
    });
    sketcher.bind(`.${FIELDS}`, initialiser, node);
  });
}

function bindField(sketcher: Sketcher, field: Node): void {
  sketcher.bind(`.${field.textOf("name") || field.textOf("property")}`, sketcher.of(field, "value"), field);
}

/** TypeScript's grammar puts a method's decorators beside it, and JavaScript's inside it. */
function decoratorsBefore(method: Node): Node[] {
  const found: Node[] = [];
  for (let node = method.previous; node?.is("decorator", "comment"); node = node.previous) found.unshift(node);
  return found;
}

function decorators(sketcher: Sketcher, nodes: Node[]): Term[] {
  return nodes.filter((node) => node.is("decorator")).map((node) => sketcher.term(node.part()));
}
