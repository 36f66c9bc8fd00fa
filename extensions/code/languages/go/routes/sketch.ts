/** The sketch of Go: its expressions. */

import type { RecordEntry, Term } from "../../../read/sketch.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Sketcher, SketchSyntax } from "../../../read/syntax/sketcher.ts";
import { firstPart, name } from "../../../read/syntax/terms.ts";
import { FLAG, LITERAL } from "./intrinsics.ts";
import { hint, mayRequest, mayServe } from "./prefilter.ts";
import { statements } from "./sketch-statements.ts";

const string = (sketcher: Sketcher, node: Node): Term => sketcher.text(node.text.slice(1, -1));

export const sketch: SketchSyntax = {
  hint,
  mayServe,
  mayRequest,
  terms: {
    ...statements,
    identifier: name,
    type_identifier: name,
    false: name,
    int_literal: (sketcher, node) => sketcher.text(node.text),
    interpreted_string_literal: string,
    raw_string_literal: string,
    selector_expression(sketcher, node) {
      const operand = sketcher.of(node, "operand");
      const field = node.textOf("field");
      const isMethodName = operand === "http" && /^Method[A-Z]/.test(field);
      return isMethodName ? ["text", field.slice("Method".length).toUpperCase()] : [".", operand, field];
    },
    qualified_type: (_, node) => [".", node.textOf("package"), node.textOf("name")],
    index_expression: (sketcher, node) => ["[]", sketcher.of(node, "operand"), sketcher.of(node, "index")],
    binary_expression(sketcher, node) {
      const operands = [sketcher.of(node, "left"), sketcher.of(node, "right")];
      return node.has("+") ? ["+", ...operands] : null;
    },
    variadic_argument: (sketcher, node) => ["...", sketcher.term(node.part())],
    unary_expression: firstPart,
    parenthesized_expression: firstPart,
    type_assertion_expression: firstPart,
    pointer_type: firstPart,
    generic_type: firstPart,
    composite_literal: (sketcher, node) => literal(sketcher, node.get("body"), node.get("type")),
    call_expression(sketcher, node) {
      const callee = node.get("function");
      return sketcher.call(node, callee, sketcher.term(callee), sketcher.all(node.partsOf("arguments")), flagsOn(node));
    },
  },
};

/** An element of a slice or of a map may leave out its type. */
function literal(sketcher: Sketcher, body: Node, type: Node | undefined, typeTerm?: Term): Term {
  const elementType = type?.is("map_type") ? type.field("value") : type?.field("element");
  const elementTerm = sketcher.term(elementType);
  const termOf = (element: Node | undefined): Term => {
    const value = element?.is("literal_element") ? element.part() : element;
    return value?.is("literal_value") ? literal(sketcher, value, elementType, elementTerm) : sketcher.term(value);
  };
  const positional = body.parts.filter((part) => !part.is("keyed_element")).map(termOf);
  const keyed = body.parts
    .filter((part) => part.is("keyed_element"))
    .map(({ parts: [key, value] }): RecordEntry => [key?.text.replace(/^["`]|["`]$/g, "") ?? "", termOf(value)]);
  if (type?.is("map_type")) return ["record", ...keyed];
  if (elementType) return ["list", ...positional];
  return sketcher.call(body, body, LITERAL, [typeTerm ?? sketcher.term(type), ...positional], keyed);
}

/** The `writable` of `if writable { call() }`, as a named argument for the sketch of that call. */
function flagsOn(call: Node): RecordEntry[] {
  let body = call.parent;
  while (body?.is("expression_statement", "statement_list")) body = body.parent;
  const condition = body?.fieldName === "consequence" ? body.holder.field("condition") : undefined;
  return condition?.is("identifier") ? [[FLAG, condition.text]] : [];
}
