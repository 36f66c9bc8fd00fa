/** JavaScript's values and TypeScript's types as expressions. */
import type { Expression } from "../../read/facts.ts";
import { type Node, required } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import type { Syntax } from "../../read/syntax/syntax.ts";
import {
  either,
  inner,
  last,
  literal,
  member,
  name,
  sameAs,
  self,
  sequence,
  unary,
} from "../../read/syntax/translations.ts";
import { LITERAL } from "../../read/tables.ts";
import { lazyImport, unwrapped } from "./wrappers.ts";

export function unquoted(node: Node | undefined): string {
  return node?.text.replace(/^["'`]+|["'`]+$/g, "") ?? "";
}

/** The specifier, if this is a call of `require` or `import` with a string. */
export function importedBy(node: Node | undefined): string | undefined {
  if (!node?.is("call_expression") || !["require", "import"].includes(node.textOf("function"))) return undefined;
  const specifier = node.field("arguments")?.part("string");
  return specifier && unquoted(specifier);
}

/** What `require` gives: the value that replaced the module's exports, if any did. */
export function wholeExport(module: Expression): Expression {
  return ["|", [".", module, "export="], module];
}

/** A value of the type that the code around `node` wants it to have. */
export function expected(reader: Reader, node: Node): Expression {
  const { holder } = node;
  switch (holder.type) {
    case "arguments":
      if (unwrapped(holder.holder) === holder.holder) return reader.expectedArgument(node) ?? null;
      return expectedByWrapper(reader, holder.holder);
    case "parenthesized_expression":
    case "ternary_expression":
    case "binary_expression":
      return expected(reader, holder);
    case "as_expression":
    case "satisfies_expression":
      return ["is", last(reader, holder)];
    case "assignment_expression":
      return reader.of(holder, "left");
    case "pair":
    case "object": {
      const owner = expected(reader, holder.is("pair") ? holder.holder : holder);
      return owner === null ? null : [".", owner, unquoted(holder.field("key") ?? node.field("name"))];
    }
    case "array": {
      const owner = expected(reader, holder);
      return owner === null ? null : ["each", owner];
    }
    case "return_statement":
    case "arrow_function":
      return ["result", reader.scope];
    default: {
      const declared = holder.field("type");
      return declared && declared !== node ? ["is", reader.expression(declared)] : null;
    }
  }
}

/** The last type argument of `memo<Props>` or `forwardRef<Element, Props>` is what the wrapped function takes. */
function expectedByWrapper(reader: Reader, wrapper: Node): Expression {
  const props = wrapper.partsOf("type_arguments").at(-1);
  return props ? ["is", ["<>", "FC", reader.expression(props)]] : expected(reader, wrapper);
}

function call(reader: Reader, node: Node): Expression {
  const wrapped = unwrapped(node);
  if (wrapped !== node) return reader.expression(wrapped);
  const loaded = lazyImport(node);
  if (loaded) return [".", ["import", loaded.specifier], loaded.exported];
  if (node.field("function")?.is("await_expression")) return ["await", reader.resultOf(node)];
  const specifier = importedBy(node);
  if (specifier === undefined) return reader.resultOf(node);
  const module: Expression = ["import", specifier];
  return node.get("function").is("import") ? module : wholeExport(module);
}

function operation(reader: Reader, node: Node): Expression {
  const operator = node.get("operator");
  if (operator.is("||", "??")) return ["|", reader.of(node, "left"), reader.of(node, "right")];
  return operator.is("&&") ? reader.of(node, "right") : LITERAL;
}

/** `owner[key]`, where the key is the last part of `node`. */
function indexed(owner: Expression, node: Node): Expression {
  const index = required(node.parts.at(-1));
  const key = index.is("literal_type") ? required(index.part()) : index;
  if (key.is("string")) return [".", owner, unquoted(key)];
  return /^\d+$/.test(key.text) ? ["item", owner, Number(key.text)] : ["[]", owner];
}

function cast(reader: Reader, node: Node): Expression {
  const [value, type] = node.parts;
  // `as const` names no type.
  return type ? ["is", reader.expression(type)] : reader.expression(value);
}

/** A loop, since the grammar nests a union once for each of its members, and there can be thousands. */
function choices(reader: Reader, node: Node): Expression {
  const later: Expression[] = [];
  let first = node;
  while (first.is("union_type", "intersection_type")) {
    const [left, ...right] = first.parts;
    if (!left) return null;
    later.push(...reader.all(right));
    first = left;
  }
  return ["|", reader.expression(first), ...later.reverse().filter((choice) => choice !== LITERAL)];
}

function predefined(_reader: Reader, { text }: Node): Expression {
  if (["any", "unknown", "object"].includes(text)) return null;
  return ["void", "never"].includes(text) ? "undefined" : LITERAL;
}

export const values: Syntax["expressions"] = {
  identifier: name,
  shorthand_property_identifier: name,
  this: self,
  super: () => ["super"],
  member_expression: member("object", "property"),
  subscript_expression: (reader, node) => indexed(inner(reader, node), node),
  call_expression: call,
  binary_expression: operation,
  ternary_expression: either("consequence", "alternative"),
  assignment_expression: sameAs("right"),
  sequence_expression: last,
  parenthesized_expression: inner,
  await_expression: unary("await"),
  spread_element: unary("each"),
  array: sequence,

  null: () => "undefined",
  undefined: () => "undefined",
  string: literal,
  template_string: literal,
  number: literal,
  regex: literal,
  true: literal,
  false: literal,
};

/** Types, and the values that mention one. */
export const types: Syntax["expressions"] = {
  as_expression: cast,
  type_assertion: (reader, node) => ["is", reader.expression(node.part()?.part())],
  non_null_expression: inner,
  satisfies_expression: inner,
  instantiation_expression: inner,

  type_identifier: name,
  this_type: self,
  predefined_type: predefined,
  template_literal_type: literal,
  nested_type_identifier: member("module", "name"),
  nested_identifier: member("object", "property"),
  generic_type: (reader, node) => ["<>", reader.of(node, "name"), ...reader.each(node.field("type_arguments"))],
  array_type: (reader, node) => ["<>", "Array", inner(reader, node)],
  tuple_type: (reader, node) => ["tuple", ...reader.each(node)],
  union_type: choices,
  intersection_type: choices,
  conditional_type: either("consequence", "alternative"),
  lookup_type: (reader, node) => ["typeof", indexed(["is", inner(reader, node)], node)],
  type_query: unary("typeof"),
  type_annotation: inner,
  parenthesized_type: inner,
  readonly_type: inner,
  literal_type: inner,
  constraint: inner,
  default_type: inner,
};
