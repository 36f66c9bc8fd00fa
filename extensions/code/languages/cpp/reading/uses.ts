/** How a name is used, other than by a call. */

import { words } from "../../../../text.ts";
import { hasOperator } from "../../../read/expression.ts";
import type { Expression, UseKind } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import type { Construct } from "../../../read/syntax/syntax.ts";
import { lastWord, pathTo, segmentsOf } from "./names.ts";
import { templateParameterName } from "./scopes.ts";

/** A name in one of these is declared there, or is read by the construct around it. */
const READ_ELSEWHERE = words(`
  attribute attributed_declarator dependent_name dependent_type destructor_name field_initializer module_name
  parenthesized_declarator qualified_identifier reference_declarator structured_binding_declarator template_function
  template_method template_type type_parameter_declaration using_declaration variadic_declarator
  variadic_type_parameter_declaration
`);
/** Where the search for a template's head ends. */
const HEAD_OR_BODY = /^(?:template_parameter_list|compound_statement|(?:field_)?declaration_list)$/;

function isDeclared({ holder, fieldName }: Node): boolean {
  if (holder.type.endsWith("_specifier") && fieldName === "name") {
    return holder.field("body") !== undefined || holder.next?.type === ";";
  }
  return (
    fieldName === "declarator" || fieldName === "name" || (fieldName === "left" && holder.type.startsWith("lambda"))
  );
}

function kindOf(node: Node, word: Node): UseKind {
  const { holder, fieldName } = node;
  if (holder.is("base_class_clause")) return "base";
  if (word.is("type_identifier")) return "type";
  const isAssigned = (fieldName === "left" && holder.is("assignment_expression")) || holder.is("update_expression");
  return isAssigned ? "write" : "read";
}

/** Whether it names a parameter of a template within that template's head, which lies outside of its scope. */
function isTemplateParameter(node: Node): boolean {
  let head: Node | undefined = node.parent;
  while (head && !HEAD_OR_BODY.test(head.type)) head = head.parent;
  const parameters = head?.is("template_parameter_list") ? head.parts : [];
  return parameters.some((each) => templateParameterName(each)?.text === node.text);
}

/** Each segment of a qualified name is a use, even where the last is declared. */
export const nameUse: Construct = {
  when: (node) => !READ_ELSEWHERE.has(node.holder.type) || node.is("qualified_identifier"),
  read(reader, node) {
    if (node.holder.is("qualified_identifier", "dependent_type") || node.fieldName === "field") return;
    const segments = segmentsOf(node);
    for (const [index, segment] of segments.slice(0, -1).entries()) {
      reader.use(lastWord(segment), "type", withoutArguments(pathTo(reader, node, segments.slice(0, index + 1))));
    }
    const word = lastWord(node);
    if (isDeclared(node) || READ_ELSEWHERE.has(node.holder.type)) return;
    if (word.is("type_identifier") && isTemplateParameter(node)) return;
    useAs(reader, node, word);
  },
};

export const memberUse: Construct = {
  read: (reader, node) => useAs(reader, node, lastWord(node.get("field"))),
};

/** A name in code that is not parsed may be a type as well as a value. */
export const unparsedUse: Construct = {
  read: (reader, node) => reader.use(node, "read", reader.expression(node)),
};

function useAs(reader: Reader, node: Node, word: Node): void {
  reader.use(word, kindOf(node, word), withoutArguments(reader.expression(node)));
}

function withoutArguments(name: Expression): Expression {
  if (!hasOperator(name, "<>")) return name;
  const [, template] = name;
  return template;
}
