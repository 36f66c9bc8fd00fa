/** Values and types as expressions. */
import type { Expression } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import type { Syntax, Translation } from "../../../read/syntax/syntax.ts";
import { either, inner, name, sameAs, typedBy } from "../../../read/syntax/translations.ts";
import { THIS } from "../../../read/tables.ts";
import { CONST, POINTEE, POINTER, wrapped, ZERO } from "../forms.ts";
import { castType } from "./calls.ts";
import { declaredType } from "./declarators.ts";
import { asQualifier, GLOBAL_NAMESPACE, pathTo, segmentsOf } from "./names.ts";

const BOOLEAN: Expression = ["is", "bool"];
const COMPARISON = /^(?:[<>]=?|[=!]=|&&|\|\||and|or)$/;
const WIDE_CHARACTERS: Record<string, string> = { L: "wchar_t", U: "char32_t", u: "char16_t" };

const path: Translation = (reader, node) => pathTo(reader, node);

function pointerTo(value: Expression): Expression {
  return ["is", wrapped(POINTER, ["typeof", value])];
}

/** What `*pointer` is, and what `pointer->` looks into. */
function pointee(reader: Reader, pointer: Node): Expression {
  return pointer.is("this") ? THIS : [".", reader.expression(pointer), POINTEE];
}

function member(reader: Reader, node: Node): Expression {
  const owner = node.get("argument");
  const field = node.get("field");
  // In `a.Base::f`, the class alone decides which member is meant.
  if (field.is("qualified_identifier")) return pathTo(reader, field);
  const value = node.has("->") ? pointee(reader, owner) : reader.expression(owner);
  return pathTo(reader, field, segmentsOf(field), value);
}

/** Gives each sized type one spelling: `unsigned long` for `long unsigned int`. */
function sizedType(_reader: Reader, { text }: Node): Expression {
  const words = text.split(/\s+/);
  const isSigned = words.includes("signed") && words.includes("char");
  const sign = words.filter((word) => word === "unsigned" || (isSigned && word === "signed"));
  const size = words.filter((word) => /^(?:short|long)$/.test(word));
  const base = words.filter((word) => /^(?:char|double)$/.test(word));
  return [...sign, ...size, ...base].join(" ") || "int";
}

function numberType(text: string): string {
  if (text === "0") return ZERO;
  const isHex = /^-?0x/i.test(text);
  if (isHex ? /p/i.test(text) : /[.e]/i.test(text)) return /f$/i.test(text) ? "float" : "double";
  const suffix = /[ul]*$/i.exec(text)?.[0].toLowerCase() ?? "";
  const words = [...(suffix.includes("u") ? ["unsigned"] : []), ...(suffix.match(/l/g) ?? []).map(() => "long")];
  return words.join(" ") || "int";
}

function characterType({ text }: Node): string {
  const prefix = /^[LUu](?!8)/.exec(text)?.[0] ?? "";
  return WIDE_CHARACTERS[prefix] ?? "char";
}

const text: Translation = (_reader, node) => ["is", wrapped(POINTER, wrapped(CONST, characterType(node)))];

const specifier: Translation = (reader, node) =>
  reader.opensScope(node) ? ["scope", reader.scopeOf(node)] : reader.of(node, "name");

/** A name in code that is not parsed, with what leads up to it: `a::b`, `a.b`, or the `->b` of `(a)->b`. */
function unparsedPath(_reader: Reader, node: Node): Expression {
  if (node.fieldName === "argument") return null;
  const [first = "", ...rest] = node.text.match(/[\p{ID_Continue}$]+|::|\.|->/gu) ?? [];
  const startsWithName = !/^(?:::|\.|->)$/.test(first);
  const steps = startsWithName ? rest : [first, ...rest];
  let found: Expression = startsWithName ? first : null;
  if (first === "this") found = THIS;
  if (first === "::") found = GLOBAL_NAMESPACE;
  for (let at = 0; at < steps.length; at += 2) {
    if (steps[at] === "->" && found !== THIS) found = [".", found, POINTEE];
    if (steps[at] === "::" && found !== GLOBAL_NAMESPACE) found = asQualifier(found);
    found = [".", found, steps[at + 1] ?? ""];
  }
  return found;
}

export const expressions: Syntax["expressions"] = {
  identifier: name,
  field_identifier: name,
  namespace_identifier: name,
  qualified_identifier: path,
  template_function: path,
  template_method: path,
  preproc_arg: unparsedPath,
  this: () => pointerTo(THIS),
  field_expression: member,
  subscript_expression: (reader, node) => ["[]", reader.of(node, "argument")],
  pointer_expression: (reader, node) =>
    node.has("*") ? pointee(reader, node.get("argument")) : pointerTo(reader.of(node, "argument")),
  call_expression: (reader, node) => {
    const type = castType(node);
    return type ? ["is", reader.expression(type)] : reader.resultOf(node);
  },
  new_expression: (reader, node) => ["is", wrapped(POINTER, reader.of(node, "type"))],
  compound_literal_expression: typedBy("type"),
  cast_expression: typedBy("type"),
  conditional_expression: either("consequence", "alternative"),
  assignment_expression: sameAs("left"),
  update_expression: sameAs("argument"),
  parenthesized_expression: inner,
  binary_expression: (_reader, node) => (COMPARISON.test(node.textOf("operator")) ? BOOLEAN : null),
  unary_expression: (reader, node) => (node.has("!", "not") ? BOOLEAN : reader.of(node, "argument")),
  sizeof_expression: () => ["is", "size_t"],

  // A masked argument parses as `0`, but keeps its own text, and its type is unknown.
  number_literal: (_reader, node) => (/^[-+]?\.?\d/.test(node.text) ? ["is", numberType(node.text)] : null),
  char_literal: (_reader, node) => ["is", characterType(node)],
  string_literal: text,
  raw_string_literal: text,
  concatenated_string: text,
  true: () => BOOLEAN,
  false: () => BOOLEAN,
  null: () => ["is", "nullptr_t"],

  type_identifier: name,
  primitive_type: name,
  sized_type_specifier: sizedType,
  template_type: path,
  dependent_type: path,
  type_descriptor: (reader, node) => declaredType(reader, node, node.field("declarator")),
  decltype: (reader, node) => ["typeof", inner(reader, node)],
  class_specifier: specifier,
  struct_specifier: specifier,
  union_specifier: specifier,
  enum_specifier: specifier,
};
