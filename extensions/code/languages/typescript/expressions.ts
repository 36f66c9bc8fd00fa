/** JavaScript's values and TypeScript's types as expressions. */
import { hasOperator } from "../../read/expression.ts";
import type { Expression } from "../../read/facts.ts";
import { type Node, required } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import { perFile, type Syntax } from "../../read/syntax/syntax.ts";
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
import { resultOfMacro } from "./templates/macros.ts";
import { lazyImport, unwrapped } from "./wrappers.ts";

/** How many of an object's constants are tried as tags, and how many literals of a union are told apart. */
const MAX_TAGS = 2;
const MAX_LITERALS = 12;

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
      if (unwrapped(holder.holder) === holder.holder)
        return reader.expectedArgument(node, declaredFor(reader, holder.holder)) ?? null;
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
      const owner = expectedObject(reader, holder.is("pair") ? holder.holder : holder);
      return owner === null ? null : [".", owner, unquoted(holder.field("key") ?? node.field("name"))];
    }
    case "array": {
      const owner = expected(reader, holder);
      return owner === null ? null : ["each", owner];
    }
    case "return_statement":
    case "arrow_function":
      return ["result", reader.open.findLast((scope) => reader.rowAt(scope).kind !== "object") ?? 0];
    default:
      return declaredFor(reader, node);
  }
}

/** The type of the variable, the field or the parameter that `node` is the value of. */
function declaredFor(reader: Reader, node: Node): Expression {
  const declared = node.holder.field("type");
  return declared && declared !== node ? ["is", reader.expression(declared)] : null;
}

/** As `expected`, but of a union only the alternatives that the object's first few tags allow. */
export function expectedObject(reader: Reader, object: Node): Expression {
  const known = expectedObjectsOf(reader);
  if (!known.has(object)) known.set(object, withTags(expected(reader, object), object));
  return known.get(object) ?? null;
}

/** Each value in an object asks what is expected of that object, and there may be thousands. */
const expectedObjectsOf = perFile(() => new Map<Node, Expression>());

function withTags(type: Expression, object: Node): Expression {
  if (type === null) return null;
  let wanted: Expression = type;
  for (const pair of object.parts.filter((entry) => tagOf(entry.field("value")) !== undefined).slice(0, MAX_TAGS)) {
    wanted = ["tagged", wanted, unquoted(pair.field("key")), tagOf(pair.field("value")) ?? ""];
  }
  return wanted;
}

/** What a constant would tell the members of a union apart by: a word, a boolean, or the `Circle` of `Kind.Circle`. */
export function tagOf(node: Node | undefined): string | undefined {
  if (node?.is("true", "false")) return node.text;
  if (node?.is("string")) return /^.[\w.:/-]{1,40}.$/.test(node.text) ? unquoted(node) : undefined;
  const isConstant = node?.is("member_expression") && /(^|\.)[A-Z]\w*$/.test(node.textOf("object"));
  return isConstant ? node?.textOf("property") : undefined;
}

function literalType(reader: Reader, node: Node): Expression {
  const tag = tagOf(node.part());
  return tag === undefined ? inner(reader, node) : ["literal", tag];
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
  const given = resultOfMacro(reader, node);
  if (given !== undefined) return given;
  if (node.field("function")?.is("await_expression")) return ["await", reader.resultOf(node)];
  const specifier = importedBy(node);
  if (specifier === undefined) return reader.resultOf(node);
  const module: Expression = ["import", specifier];
  if (!node.get("function").is("import")) return wholeExport(module);
  return node.holder.textOf("property") === "then" ? ["is", ["<>", "Promise", ["typeof", module]]] : module;
}

function access(reader: Reader, node: Node): Expression {
  if (!isSplitCastType(node)) return member("object", "property")(reader, node);
  const cast = node.get("object");
  return cast.is("as_expression") ? ["is", splitCastType(reader, node)] : inner(reader, cast);
}

/** The grammar takes `value as a.b.C` for the member `C` of `value as a.b`. */
export function isSplitCastType(node: Node): boolean {
  return node.field("object")?.is("as_expression", "satisfies_expression") ?? false;
}

export function splitCastType(reader: Reader, node: Node): Expression {
  return [".", last(reader, node.get("object")), node.textOf("property")];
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
  if (key.is("nested_type_identifier")) return [".", owner, key.textOf("name")];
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
  const all = [reader.expression(first), ...later.reverse()];
  const others = all.filter((choice) => !hasOperator(choice, "literal"));
  return all.length - others.length > MAX_LITERALS ? ["|", LITERAL, ...others] : ["|", ...all];
}

function predefined(_reader: Reader, { text }: Node): Expression {
  if (["any", "unknown", "object"].includes(text)) return null;
  return ["void", "never"].includes(text) ? "undefined" : LITERAL;
}

export const values: Syntax["expressions"] = {
  super: () => ["super"],
  member_expression: access,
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
  opting_type_annotation: inner,
  omitting_type_annotation: inner,
  adding_type_annotation: inner,
  parenthesized_type: inner,
  readonly_type: inner,
  literal_type: literalType,
  constraint: inner,
  default_type: inner,
};
