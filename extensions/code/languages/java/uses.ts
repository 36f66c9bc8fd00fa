/** How Java uses a name, other than by calling it. */
import type { Expression, UseKind } from "../../read/facts.ts";
import { type Node, required } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import type { Syntax } from "../../read/syntax/syntax.ts";
import { lastName, memberChain } from "../../read/tables.ts";

/** A name in one of these is declared there, or is read by the construct around it. */
const DECLARING = new Set([
  "scoped_identifier",
  "package_declaration",
  "import_declaration",
  "inferred_parameters",
  "labeled_statement",
  "break_statement",
  "continue_statement",
  "type_pattern",
  "record_pattern_component",
  "switch_label",
]);
const DECLARING_FIELDS = new Set(["name", "field", "key", "parameters"]);

function kindOfValueUse(node: Node): UseKind | undefined {
  const { holder, fieldName = "" } = node;
  if (node.is("identifier") && (DECLARING.has(holder.type) || DECLARING_FIELDS.has(fieldName))) return undefined;
  const isOuterThis = node.field("field")?.is("this");
  const isReferencedMethod = holder.is("method_reference") && node.previous !== undefined;
  if (isOuterThis || isReferencedMethod) return undefined;
  const isAssigned = (fieldName === "left" && holder.is("assignment_expression")) || holder.is("update_expression");
  return isAssigned ? "write" : "read";
}

function kindOfTypeUse(node: Node): UseKind | undefined {
  const isLastOfPath = node.holder.is("scoped_type_identifier") && node.previous !== undefined;
  if (isLastOfPath || node.holder.is("type_parameter") || node.text === "var") return undefined;
  const { holder } = node.holder.is("generic_type") ? node.holder : node;
  const isBase = holder.is("superclass") || (holder.is("type_list") && !holder.holder.is("permits"));
  return isBase ? "base" : "type";
}

export const uses: Syntax["uses"] = {
  identifier: kindOfValueUse,
  field_access: kindOfValueUse,
  type_identifier: kindOfTypeUse,
  scoped_type_identifier: kindOfTypeUse,
};

/** The names of `a.b.c`. */
export function wordsOf(path: Node): Node[] {
  return path.is("scoped_identifier") ? [...wordsOf(path.get("scope")), path.get("name")] : [path];
}

/** `@Name(key = value)`, whose keys are methods of the annotation's type. */
export function readAnnotation(reader: Reader, node: Node): void {
  const words = wordsOf(node.get("name"));
  const names = words.map(({ text }) => text);
  for (const [index, word] of words.entries()) reader.use(word, "type", memberChain(names.slice(0, index + 1)));
  for (const key of node.partsOf("arguments").flatMap((pair) => pair.field("key") ?? [])) {
    reader.useMethod(key, "key", [".", ["is", memberChain(names)], key.text]);
  }
}

/** `owner::method`. In `Type::new`, the type is the only name. */
export function readMethodReference(reader: Reader, node: Node): void {
  const name = required(node.children.at(-1));
  if (name.is("identifier")) reader.useMethod(name, "read", [".", reader.expression(node.part()), name.text]);
}

/** A bare name after `case` is a constant of this file or of a base, or else a member of the enum that is switched on. */
export function readCaseLabel(reader: Reader, label: Node): void {
  const switchBlock = label.holder.holder;
  const subject = reader.of(switchBlock.holder, "condition");
  for (const name of label.parts.filter((part) => part.is("identifier"))) {
    const member: Expression = [".", ["|", subject, ["super"]], name.text];
    reader.use(name, "read", isConstant(reader, name.text) ? name.text : member);
  }
}

/** Whether the file has imported this name, or declared it with a type that a label can have. */
function isConstant({ bindings }: Reader, wanted: string): boolean {
  return bindings.some(([, name, kind, value]) => {
    if (name !== wanted && name !== `.${wanted}`) return false;
    return kind === "alias" || /^(?:byte|short|int|char|String)$/.test(lastName(value));
  });
}
