/** The sketch of Kotlin: classes with their annotations and constants, and the functions that may send a request. */

import type { Term } from "../../../read/sketch.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Sketcher, SketchSyntax } from "../../../read/syntax/sketcher.ts";
import { firstPart } from "../../../read/syntax/terms.ts";
import { hint, mayRequest, mayServe, ON_DEMAND } from "../../jvm/routes/prefilter.ts";
import { importOf, makesController, markMappings, mayBeMapping, OVERRIDE } from "../../jvm/routes/sketching.ts";
import { bodyOf, declaredType, hasModifierToken, nameOf, partAfter, partsOfType } from "../reading/nodes.ts";
import { annotationsIn, template, type WrittenAnnotation } from "./literals.ts";

export const sketch: SketchSyntax = {
  hint,
  mayServe,
  mayRequest,
  terms: {
    import: (sketcher, node) => {
      const names = node.part("qualified_identifier")?.parts.map(nameOf) ?? [];
      const bound = nameOf(partAfter(node, "as")) || (names.at(-1) ?? "");
      sketcher.bind(node.has("*") ? ON_DEMAND : bound, importOf(names, ".*"), node);
      return null;
    },
    class_declaration: classOf,
    object_declaration: classOf,
    /** Its members are reached through the class around it. */
    companion_object: (sketcher, node) => sketcher.term(bodyOf(node)),
    function_declaration: functionOf,
    property_declaration(sketcher, node) {
      const name = nameOf(node.part("variable_declaration")?.part());
      return define(sketcher, name, sketcher.term(partAfter(node, "=")), node);
    },
    return_expression(sketcher, node) {
      sketcher.returns(sketcher.term(node.part()));
      return null;
    },
    identifier: (_, node) => nameOf(node),
    user_type: (_, node) => nameOf(partsOfType(node, "identifier").at(-1)),
    // The sketcher gives null for prose and for a text that is too long to be a path.
    string_literal: (sketcher, node) => (sketcher.text(node.text) === null ? null : template(node.text)),
    navigation_expression: (sketcher, node) => [".", sketcher.term(node.part()), nameOf(node.parts.at(-1))],
    binary_expression(sketcher, node) {
      const operands = [sketcher.of(node, "left"), sketcher.of(node, "right")];
      return node.has("+") ? ["+", ...operands] : null;
    },
    nullable_type: firstPart,
    parenthesized_expression: firstPart,
    delegation_specifier: firstPart,
    constructor_invocation: firstPart,
    modifiers: () => null,
    call_expression(sketcher, node) {
      const callee = node.part();
      const given = node.part("value_arguments");
      const target = sketcher.term(callee);
      const args = sketcher.all(given?.parts.flatMap(({ parts }) => parts.slice(-1)) ?? []);
      sketcher.term(node.part("annotated_lambda"));
      return callee && given ? sketcher.call(node, callee, target, args) : target;
    },
  },
};

function define(sketcher: Sketcher, name: string, value: Term, node: Node): Term {
  sketcher.bind(sketcher.block.kind === "class" ? `.${name}` : name, value, node);
  return null;
}

function annotationsOn(node: Node): WrittenAnnotation[] {
  return node.has("modifiers") ? annotationsIn(node.text.slice(0, node.get("name").start - node.start)) : [];
}

function termsOf(sketcher: Sketcher, annotations: WrittenAnnotation[], node: Node): Term[] {
  return annotations.map(({ name, args, named }) => sketcher.call(node, node.get("name"), name, args, named));
}

function classOf(sketcher: Sketcher, node: Node): Term {
  const written = annotationsOn(node);
  const annotations = termsOf(sketcher, written, node);
  const bases = sketcher.all(node.part("delegation_specifiers")?.parts ?? []);
  const value = sketcher.open("class", node, node.field("name"), (block) => {
    if (annotations.length > 0) block.annotations = annotations;
    if (bases.length > 0) block.bases = bases;
    if (written.some(({ name }) => makesController(name))) block.serves = true;
    sketcher.term(bodyOf(node));
  });
  return define(sketcher, node.textOf("name"), value, node);
}

function functionOf(sketcher: Sketcher, node: Node): Term {
  const mappings = annotationsOn(node).filter(({ name }) => mayBeMapping(name));
  const annotations = termsOf(sketcher, mappings, node);
  markMappings(sketcher.block, annotations, node.parent?.parent?.has("interface") ?? false);
  if (hasModifierToken(node, "override")) annotations.push(OVERRIDE);
  const value = sketcher.open("function", node, node.field("name"), (block) => {
    if (annotations.length > 0) block.annotations = annotations;
    const parameters = partsOfType(node.part("function_value_parameters"), "parameter");
    if (parameters.length > 0) {
      block.parameters = parameters.map((each) => [nameOf(each.part()), sketcher.term(declaredType(each))]);
    }
    const body = bodyOf(node)?.part();
    const result = body ? sketcher.body(body) : null;
    if (result !== null) sketcher.returns(result);
  });
  return define(sketcher, nameOf(node.field("name")), value, node);
}
