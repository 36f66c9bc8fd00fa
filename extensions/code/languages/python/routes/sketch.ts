/** The sketch of Python: its expressions. */

import { isTerm, type RecordEntry, type Term, writtenText } from "../../../read/sketch.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Sketcher, SketchSyntax } from "../../../read/syntax/sketcher.ts";
import { firstPart, list } from "../../../read/syntax/terms.ts";
import { hint, mayRequest, mayServe } from "./prefilter.ts";
import { statements } from "./sketch-statements.ts";

export const sketch: SketchSyntax = {
  hint,
  mayServe,
  mayRequest,
  terms: {
    ...statements,
    identifier: (_, node) => node.text,
    integer: (sketcher, node) => sketcher.text(node.text),
    // A name that nothing binds, which a rule can tell from an unknown value.
    false: () => "False",
    string,
    concatenated_string: (sketcher, node) => ["+", ...sketcher.all(node.parts)],
    list,
    tuple: list,
    set: list,
    expression_list: list,
    list_splat: (sketcher, node) => ["...", sketcher.term(node.part())],
    dictionary: (sketcher, node) => ["record", ...node.parts.map((part) => entryOf(sketcher, part))],
    attribute: (sketcher, node) => [".", sketcher.of(node, "object"), node.textOf("attribute")],
    subscript: (sketcher, node) => ["[]", sketcher.of(node, "value"), sketcher.of(node, "subscript")],
    binary_operator: binary,
    boolean_operator(sketcher, node) {
      const operands = [sketcher.of(node, "left"), sketcher.of(node, "right")];
      return node.has("or") ? ["or", ...operands] : null;
    },
    conditional_expression(sketcher, node) {
      const [chosen = null, , otherwise = null] = sketcher.all(node.parts);
      return ["either", chosen, otherwise];
    },
    parenthesized_expression: firstPart,
    await: firstPart,
    type: firstPart,
    call,
  },
};

function string(sketcher: Sketcher, node: Node): Term {
  const parts = node.parts.filter((part) => part.is("string_content", "interpolation"));
  const isFormatted = /f/i.test(node.part("string_start")?.text ?? "");
  const terms = parts.map((part) => {
    if (part.is("interpolation")) return sketcher.term(part.part());
    return sketcher.text(isFormatted ? part.text.replace(/([{}])\1/g, "$1") : part.text);
  });
  if (parts.some((part) => part.is("interpolation"))) return ["+", ...terms];
  return terms.length === 0 ? ["text", ""] : (terms[0] ?? null);
}

function binary(sketcher: Sketcher, node: Node): Term {
  const left = sketcher.of(node, "left");
  const right = sketcher.of(node, "right");
  if (node.has("+")) return ["+", left, right];
  return node.has("%") && isTerm(left, "text") ? percentFormat(writtenText(left), right) : null;
}

/** `"/users/%s" % id`, as the pieces of the format with a value between each two. */
function percentFormat(format: string, operand: Term): Term {
  const [, ...values]: ["list", ...Term[]] = isTerm(operand, "list") ? operand : ["list", operand];
  const [first = null, ...others] = format.split(/%(?:\(\w+\))?[sdi]/).map((text): Term => ["text", text]);
  return ["+", first, ...others.flatMap((piece, index) => [values[index] ?? null, piece])];
}

function entryOf(sketcher: Sketcher, node: Node): RecordEntry {
  if (node.is("dictionary_splat")) return ["...", sketcher.term(node.part())];
  const key = node.field("name")?.text ?? node.field("key")?.part("string_content")?.text ?? "";
  return [key, sketcher.of(node, "value")];
}

function call(sketcher: Sketcher, node: Node): Term {
  const callee = node.get("function");
  const namesBase = /^[\w.]+\.__init__$/.test(callee.text);
  const isSuper = namesBase || /^super\([^()]*\)\.__init__$/.test(callee.text);
  const target: Term = isSuper ? ["super"] : sketcher.term(callee);
  const isNamed = (argument: Node): boolean => argument.is("keyword_argument", "dictionary_splat");
  const given = node.partsOf("arguments").slice(namesBase ? 1 : 0);
  const args = sketcher.all(given.filter((argument) => !isNamed(argument)));
  const named = given.filter(isNamed).map((argument) => entryOf(sketcher, argument));
  return sketcher.call(node, callee, target, args, named);
}
