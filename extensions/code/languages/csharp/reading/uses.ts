/** How C# uses a name, other than by calling it. */
import type { Expression, UseKind } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import type { Construct, Syntax } from "../../../read/syntax/syntax.ts";
import { attributeClass } from "./calls.ts";
import { lastWordOf } from "./nodes.ts";
import { assigned } from "./target-types.ts";
import { isRangeVariable, matchedBy } from "./variables.ts";

/** A name in one of these is declared there, or is a label. */
const DECLARING = ["generic_name", "labeled_statement", "tuple_pattern", "type_parameter_constraints_clause"];
const TYPE_HOLDERS = ["type_argument_list", "explicit_interface_specifier", "qualified_name"];

function isDeclared(node: Node): boolean {
  const { holder, fieldName, next } = node;
  if (fieldName === "name" || fieldName === "alias" || holder.is(...DECLARING) || isRangeVariable(node)) return true;
  if (holder.is("foreach_statement")) return fieldName === "left";
  if (holder.is("goto_statement")) return !holder.has("case");
  if (holder.is("attribute_argument")) return next?.is(":") === true;
  return holder.is("anonymous_object_creation_expression") && next?.is("=") === true;
}

/** The whole of the path that starts with this node. */
function pathFrom(node: Node, ...fields: string[]): Node {
  let path = node;
  while (fields.includes(path.fieldName ?? "")) path = path.holder;
  return path;
}

/** The member that a bare name means in an initialiser, an attribute, a `with` or a property pattern. */
export function keyAt(reader: Reader, name: Node): Expression | undefined {
  const { holder } = name;
  if (holder.is("with_initializer") && !name.previous) return [".", reader.expression(holder.holder), name.text];
  if (holder.is("assignment_expression") && name.fieldName === "left") {
    const outer = holder.holder;
    if (outer.is("initializer_expression")) return assigned(reader, holder);
    if (outer.is("attribute_argument")) return [".", ["is", attributeClass(reader, outer.holder.holder)], name.text];
  }
  const path = pathFrom(name, "expression");
  const isTested =
    path.holder.is("subpattern") && path.next?.is(":") && path.holder.holder.is("property_pattern_clause");
  return isTested ? [".", matchedBy(reader, path.holder.holder.holder), name.text] : undefined;
}

function kindOf(node: Node): UseKind | undefined {
  const { holder, fieldName } = node;
  const whole = pathFrom(node, "qualifier");
  const namesNamespace = whole.holder.is("namespace_declaration", "file_scoped_namespace_declaration");
  if (namesNamespace || isDeclared(node)) return undefined;
  if (whole.holder.is("using_directive")) return "import";
  if (holder.is("base_list", "primary_constructor_base_type")) return "base";
  const isTested = fieldName === "right" && holder.is("as_expression", "is_expression");
  if (isTested || fieldName === "type" || fieldName === "returns" || holder.is(...TYPE_HOLDERS)) return "type";
  const isAssigned = fieldName === "left" && holder.is("assignment_expression");
  const isChanged =
    holder.is("argument", "prefix_unary_expression", "postfix_unary_expression") && holder.has("out", "++", "--");
  return isAssigned || isChanged ? "write" : "read";
}

/** A use is reported at its last word, and not at the end of its type arguments. */
function readName(reader: Reader, node: Node): void {
  const isKey =
    node.is("identifier") && !node.holder.is("member_access_expression", "subpattern") && keyAt(reader, node);
  const kind = isKey ? "key" : kindOf(node);
  if (kind) reader.use(lastWordOf(node), kind, reader.expression(node));
}

const name: Construct = { read: readName };

export const names = {
  identifier: name,
  generic_name: name,
  qualified_name: name,
  alias_qualified_name: name,
  member_access_expression: name,
  conditional_access_expression: name,
} satisfies Syntax["constructs"];
