/** How a name is used, other than by a call. */
import type { Expression, UseKind } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import type { Construct } from "../../../read/syntax/syntax.ts";
import { lastWord, pathTo, segmentsOf } from "./names.ts";
import { templateParameterName } from "./scopes.ts";

/** A name in one of these is declared there, or is read by the construct around it. */
const READ_ELSEWHERE =
  /^(?:qualified_identifier|template_(?:type|function|method)|dependent_(?:name|type)|destructor_name|field_initializer|attribute|module_name|using_declaration|(?:reference|variadic|parenthesized|attributed|structured_binding)_declarator|(?:variadic_)?type_parameter_declaration)$/;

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
  while (
    head &&
    !head.is("template_parameter_list") &&
    !/statement$|list$/.test(head.type.replace("argument_list", ""))
  ) {
    head = head.parent;
  }
  return (
    head?.is("template_parameter_list") === true &&
    head.parts.some((each) => templateParameterName(each)?.text === node.text)
  );
}

/** Each segment of a qualified name is a use, even where the last is declared. */
export const nameUse: Construct = {
  when: (node) => !READ_ELSEWHERE.test(node.holder.type) || node.is("qualified_identifier"),
  read(reader, node) {
    if (node.holder.is("qualified_identifier", "dependent_type") || node.fieldName === "field") return;
    const segments = segmentsOf(node);
    for (const [index, segment] of segments.slice(0, -1).entries()) {
      reader.use(lastWord(segment), "type", withoutArguments(pathTo(reader, node, segments.slice(0, index + 1))));
    }
    const word = lastWord(node);
    if (isDeclared(node) || READ_ELSEWHERE.test(node.holder.type)) return;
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
  return Array.isArray(name) && name[0] === "<>" ? name[1] : name;
}
