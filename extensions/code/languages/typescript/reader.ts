/** The syntax of JavaScript and TypeScript, with their calls. Each of the three grammars has most of these nodes. */
import type { Expression } from "../../read/facts.ts";
import { type Node, required } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import type { Construct, Syntax } from "../../read/syntax/syntax.ts";
import { readAssignment, readCatch, readField, readLoop, readPair, readReturn, readVariable } from "./bindings.ts";
import { readClass, readFunction, readLambda, readMethod, readObject } from "./definitions.ts";
import { importedBy, isCutType, types, unquoted, values } from "./expressions.ts";
import { readExport, readImport } from "./modules.ts";
import { readBranch, readLogical, readSwitch } from "./narrowing.ts";
import { passes, takes } from "./signatures.ts";
import {
  readAlias,
  readCallSignature,
  readEnum,
  readIndexSignature,
  readInterface,
  readNamespace,
} from "./type-declarations.ts";
import { readAttribute, readCutType, readGeneric, readLookup, uses } from "./uses.ts";
import { lazyImport } from "./wrappers.ts";

/** The `in` and `out` before a type parameter. */
const VARIANCE = /(?<=[<,/])(\s*)((?:(?:in|out) )+)(?=[A-Z_$])/g;
/** A generic call signature that follows a member with no semicolon. */
const UNSEPARATED = /(?<=[\w>\]}])(\s*\n)[ \t](?=\s*<[A-Z]\w*(?: extends | =|,|>\())/g;
const MOCKING = /^(jest|vi)\.(mock|doMock|unmock|requireActual|importActual)$/;

const callWithoutBrackets: Construct = {
  when: (node) => node.holder.is("decorator") || isRenderedComponent(node),
  isCall: true,
  read: (reader, node) => reader.call(node, node, reader.expression(node), []),
};

const javascript: Syntax["constructs"] = {
  function_declaration: { opens: "function", read: readFunction },
  generator_function_declaration: { opens: "function", read: readFunction },
  function_expression: { opens: "function", read: readLambda },
  generator_function: { opens: "function", read: readLambda },
  arrow_function: { opens: "closure", read: readLambda },
  method_definition: { opens: "function", read: readMethod },
  class_declaration: { opens: "class", read: readClass },
  class: { opens: "class", read: readClass },
  object: { opens: "object", read: readObject },

  call_expression: { isCall: true, read: readCall },
  new_expression: { isCall: true, read: readCall },
  jsx_attribute: { read: readAttribute },
  identifier: callWithoutBrackets,
  member_expression: [callWithoutBrackets, { when: isCutType, read: readCutType }],

  import_statement: { read: readImport },
  export_statement: { read: readExport },

  variable_declarator: { read: readVariable },
  assignment_expression: { read: readAssignment },
  pair: { read: readPair },
  field_definition: { read: readField },
  for_in_statement: { read: readLoop },
  catch_clause: { read: readCatch },
  return_statement: { read: readReturn },

  if_statement: { read: readBranch },
  ternary_expression: { read: readBranch },
  switch_statement: { read: readSwitch },
  binary_expression: { when: (node) => node.has("&&", "||"), read: readLogical },
};

const typescript: Syntax["constructs"] = {
  function_signature: { opens: "function", read: readFunction },
  method_signature: { opens: "function", read: readMethod },
  abstract_method_signature: { opens: "function", read: readMethod },
  function_type: { opens: "closure", read: readLambda },
  constructor_type: { opens: "closure", read: readLambda },
  call_signature: { opens: "closure", read: readCallSignature },
  construct_signature: { opens: "closure", read: readCallSignature },
  abstract_class_declaration: { opens: "class", read: readClass },
  interface_declaration: { opens: "class", read: readInterface },
  enum_declaration: { opens: "class", read: readEnum },
  object_type: { opens: "object", read: readObject },
  type_alias_declaration: { opens: "alias", read: readAlias },
  internal_module: { opens: "module", read: readNamespace },
  module: { opens: "module", read: readNamespace },

  public_field_definition: { read: readField },
  property_signature: { read: readField },
  index_signature: { read: readIndexSignature },
  lookup_type: { read: readLookup },
  generic_type: { read: readGeneric },
};

export const syntax: Syntax = {
  constructs: { ...javascript, ...typescript },
  expressions: { ...values, ...types },
  signatures: { takes, passes },
  uses,
  wrappers: ["export_statement", "lexical_declaration", "variable_declaration", "expression_statement"],
  attributes: ["decorator"],
  simplify: (source) =>
    source
      .replace(VARIANCE, (_match, space: string, words: string) => space + " ".repeat(words.length))
      .replace(UNSEPARATED, "$1;"),
};

/** Rendering a component calls it. A plain name in lower case is an element of the page. */
function isRenderedComponent(node: Node): boolean {
  const isTagName = node.fieldName === "name" && node.holder.is("jsx_opening_element", "jsx_self_closing_element");
  return isTagName && /^[A-Z]|\./.test(node.text);
}

/** A test runner fails on a mock of a module that is not there. */
function mockedBy(call: Node): string | undefined {
  const callee = call.field("function");
  const isMock = callee?.is("member_expression") && MOCKING.test(callee.text);
  const specifier = isMock ? call.field("arguments")?.part() : undefined;
  return specifier?.is("string") ? unquoted(specifier) : undefined;
}

function readCall(reader: Reader, node: Node): void {
  let callee = node.field("function") ?? node.get("constructor");
  // The grammar takes `await f<T>()` and `!f<T>()` for calls of `await f` and `!f`.
  while (callee.is("await_expression", "unary_expression")) callee = required(callee.part());
  const specifier = importedBy(node) ?? mockedBy(node);
  if (specifier !== undefined) reader.imported(specifier);
  const loaded = lazyImport(node);
  if (loaded) reader.use(loaded.call, "import", reader.expression(node));

  let target: Expression = reader.expression(callee);
  if (callee.is("super")) target = [".", target, "constructor"];
  const typeArguments = reader.each(node.field("type_arguments"));
  if (typeArguments.length > 0) target = ["<>", target, ...typeArguments];
  if (node.is("new_expression")) target = ["new", target];
  // A tagged template has its text in place of arguments.
  const given = node.field("arguments");
  reader.call(node, callee, target, given?.is("arguments") ? reader.each(given) : []);
}
