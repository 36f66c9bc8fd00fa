/** The syntax of JavaScript and TypeScript, with their calls. Each of the three grammars has most of these nodes. */
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import type { Construct, Syntax } from "../../read/syntax/syntax.ts";
import { readAssignment, readCatch, readField, readLoop, readPair, readReturn, readVariable } from "./bindings.ts";
import { readCall } from "./calls.ts";
import { readClass, readFunction, readLambda, readMethod, readObject } from "./definitions.ts";
import { isSplitCastType, types, values } from "./expressions.ts";
import { readExport, readImport } from "./modules.ts";
import { readBranch, readLogical, readSwitch } from "./narrowing.ts";
import { sketch } from "./routes/sketch.ts";
import { passes, takes } from "./signatures.ts";
import { simplify } from "./simplify.ts";
import { readDecorators, withInlineTemplates } from "./templates/angular/decorators.ts";
import { nameOrMember, template, thisOrComponent } from "./templates/members.ts";
import {
  readAlias,
  readCallSignature,
  readEnum,
  readIndexSignature,
  readInterface,
  readNamespace,
} from "./type-declarations.ts";
import { readAttribute, readGeneric, readLookup, readSplitCastType, uses } from "./uses.ts";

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
  class_declaration: { opens: "class", read: readDecoratedClass },
  class: { opens: "class", read: readClass },
  object: { opens: "object", read: readObject },

  call_expression: { isCall: true, read: readCall },
  new_expression: { isCall: true, read: readCall },
  jsx_attribute: { read: readAttribute },
  identifier: callWithoutBrackets,
  member_expression: [callWithoutBrackets, { when: isSplitCastType, read: readSplitCastType }],

  import_statement: { read: readImport },
  export_statement: { read: readExport },

  variable_declarator: { read: readVariable },
  assignment_expression: { read: readAssignment },
  pair: { read: readPair },
  field_definition: { read: readField },
  for_in_statement: { read: readLoop },
  catch_clause: { read: readCatch },
  return_statement: { read: readReturn },
  with_statement: template,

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
  abstract_class_declaration: { opens: "class", read: readDecoratedClass },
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
  expressions: {
    ...values,
    ...types,
    identifier: nameOrMember,
    shorthand_property_identifier: nameOrMember,
    this: thisOrComponent,
  },
  signatures: { takes, passes },
  uses,
  sketch,
  wrappers: ["export_statement", "lexical_declaration", "variable_declaration", "expression_statement"],
  attributes: ["decorator"],
  rewrite: withInlineTemplates,
  simplify,
};

/** Rendering a component calls it. A plain name in lower case is an element of the page. */
function isRenderedComponent(node: Node): boolean {
  const isTagName = node.fieldName === "name" && node.holder.is("jsx_opening_element", "jsx_self_closing_element");
  return isTagName && /^[A-Z]|\./.test(node.text);
}

function readDecoratedClass(reader: Reader, node: Node): void {
  readClass(reader, node);
  readDecorators(reader, node);
}
