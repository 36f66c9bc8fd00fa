/** The sketch of Java: classes with their annotations and constants, and the methods that may send a request. */

import type { RecordEntry, Term } from "../../../read/sketch.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Sketcher, SketchSyntax } from "../../../read/syntax/sketcher.ts";
import { firstPart, list, name, skipped } from "../../../read/syntax/terms.ts";
import { hint, mayRequest, mayServe, ON_DEMAND } from "../../jvm/routes/prefilter.ts";
import { importOf, makesController, markMappings, mayBeMapping, OVERRIDE } from "../../jvm/routes/sketching.ts";

export const sketch: SketchSyntax = {
  hint,
  mayServe,
  mayRequest,
  terms: {
    import_declaration: readImport,
    class_declaration: classOf,
    interface_declaration: classOf,
    record_declaration: classOf,
    enum_declaration: classOf,
    annotation_type_declaration: classOf,
    method_declaration: methodOf,
    constructor_declaration: skipped,
    variable_declarator(sketcher, node) {
      const bound = node.textOf("name");
      const value = sketcher.of(node, "value");
      sketcher.bind(sketcher.block.kind === "class" ? `.${bound}` : bound, value, node);
      return null;
    },
    assignment_expression(sketcher, node) {
      const target = node.get("left");
      const value = sketcher.of(node, "right");
      if (target.is("identifier")) sketcher.bind(target.text, node.has("+=") ? ["+", target.text, value] : value, node);
      return null;
    },
    return_statement(sketcher, node) {
      sketcher.returns(sketcher.term(node.part()));
      return null;
    },
    identifier: name,
    type_identifier: name,
    this: () => ["this"],
    string_literal: (sketcher, node) => sketcher.text(node.text.slice(1, -1).replace(/\\(.)/g, "$1")),
    decimal_integer_literal: (sketcher, node) => sketcher.text(node.text),
    field_access: (sketcher, node) => [".", sketcher.of(node, "object"), node.textOf("field")],
    scoped_type_identifier: (sketcher, node) => [".", sketcher.term(node.part()), node.parts.at(-1)?.text ?? ""],
    generic_type: firstPart,
    parenthesized_expression: firstPart,
    element_value_array_initializer: list,
    binary_expression(sketcher, node) {
      const operands = [sketcher.of(node, "left"), sketcher.of(node, "right")];
      return node.has("+") ? ["+", ...operands] : null;
    },
    method_invocation(sketcher, node) {
      const method = node.get("name");
      const callee: Term = node.field("object") ? [".", sketcher.of(node, "object"), method.text] : method.text;
      return sketcher.call(node, method, callee, sketcher.all(node.partsOf("arguments")));
    },
  },
};

function readImport(sketcher: Sketcher, node: Node): Term {
  const names = node.part("scoped_identifier", "identifier")?.text.split(/\s*\.\s*/) ?? [];
  sketcher.bind(node.has("asterisk") ? ON_DEMAND : (names.at(-1) ?? ""), importOf(names), node);
  return null;
}

function annotationsOn(node: Node): Node[] {
  return node.part("modifiers")?.parts.filter((part) => part.is("annotation", "marker_annotation")) ?? [];
}

/** An annotation is known by its last name, however it is imported. */
function lastNameOf(annotation: Node): string {
  return annotation.textOf("name").replace(/^.*\./, "");
}

function annotation(sketcher: Sketcher, node: Node): Term {
  const given = node.partsOf("arguments");
  const args = sketcher.all(given.filter((each) => !each.is("element_value_pair")));
  const pairs = given.filter((each) => each.is("element_value_pair"));
  const named = pairs.map((pair): RecordEntry => [pair.textOf("key"), sketcher.of(pair, "value")]);
  return sketcher.call(node, node.get("name"), lastNameOf(node), args, named);
}

function classOf(sketcher: Sketcher, node: Node): Term {
  const written = annotationsOn(node);
  const annotations = written.map((each) => annotation(sketcher, each));
  const clauses = node.parts.filter((part) => part.is("superclass", "super_interfaces", "extends_interfaces"));
  const bases = sketcher.all(clauses.flatMap((clause) => (clause.part("type_list") ?? clause).parts));
  const isMember = sketcher.block.kind === "class";
  const value = sketcher.open("class", node, node.field("name"), (block) => {
    if (annotations.length > 0) block.annotations = annotations;
    if (bases.length > 0) block.bases = bases;
    if (written.some((each) => makesController(lastNameOf(each)))) block.serves = true;
    sketcher.of(node, "body");
  });
  sketcher.bind(`${isMember ? "." : ""}${node.textOf("name")}`, value, node);
  return null;
}

function methodOf(sketcher: Sketcher, node: Node): Term {
  const owner = sketcher.block;
  const bearsOnRoutes = (name: string): boolean => name === OVERRIDE || mayBeMapping(name);
  const written = annotationsOn(node).filter((each) => bearsOnRoutes(lastNameOf(each)));
  const annotations = written.map((each) => (lastNameOf(each) === OVERRIDE ? OVERRIDE : annotation(sketcher, each)));
  markMappings(owner, annotations, node.holder.is("interface_body"));
  const value = sketcher.open("function", node, node.field("name"), (block) => {
    if (annotations.length > 0) block.annotations = annotations;
    const parameters = node.partsOf("parameters");
    if (parameters.length > 0) block.parameters = parameters.map((it) => [it.textOf("name"), sketcher.of(it, "type")]);
    const body = node.field("body");
    if (body) sketcher.body(body);
  });
  if (owner.kind === "class") sketcher.bind(`.${node.textOf("name")}`, value, node);
  return null;
}
