/** The fields that no declaration makes: those assigned through `this`, and the properties of a named object. */
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import { perFile } from "../../read/syntax/syntax.ts";
import { unquoted } from "./expressions.ts";

/** By scope, each member that a class declares or has assigned so far, with the field that an assignment made. */
const membersOf = perFile(() => new Map<number, Map<string, number | undefined>>());

/** The field that `this.name = …` writes, which the first such statement defines unless the class declares it. */
export function assignedField(reader: Reader, assignment: Node, name: Node, scope: number): number | undefined {
  const { definition: owner, target, bases } = reader.rowAt(scope);
  // TypeScript wants every field declared, so there it is a base's.
  const isInherited = bases !== undefined && isTypeScript(reader);
  if (owner === undefined || target !== undefined || isInherited) return undefined;
  const members = membersOf(reader).get(scope) ?? new Map(declaredAround(assignment).map((each) => [each, undefined]));
  membersOf(reader).set(scope, members);
  if (members.has(name.text)) return members.get(name.text);
  members.set(name.text, reader.defineField(assignment, name, { owner }));
  if (bases) reader.use(name, "override", [".", ["super"], name.text]);
  return members.get(name.text);
}

function isTypeScript({ grammar }: Reader): boolean {
  return grammar.knows("type_annotation");
}

function declaredAround(assignment: Node): string[] {
  const body = assignment.ancestor("class_body");
  return (body?.parts ?? []).flatMap((member) => {
    const properties = member.partsOf("parameters").filter(isParameterProperty);
    const ownName = member.field("name") ?? member.field("property");
    return [ownName, ...properties.map((each) => each.field("pattern"))].map(unquoted);
  });
}

/** Whether a constructor's parameter is also a property. */
export function isParameterProperty(parameter: Node): boolean {
  return parameter.has("accessibility_modifier", "readonly", "override_modifier");
}

/** Whether an object is the value of a module's variable or export, or lies within one, and no type describes it. */
export function isNamedObject(reader: Reader, object: Node): boolean {
  let { holder } = object;
  while (keepsItsOwnType(holder)) holder = holder.holder;
  if (holder.is("export_statement")) return true;
  if (holder.is("assignment_expression")) return /^(module\.)?exports\b/.test(holder.textOf("left"));
  const isInFunction = reader.open.some((scope) => !["module", "object"].includes(reader.rowAt(scope).kind));
  return holder.is("variable_declarator") && !holder.field("type") && !isInFunction;
}

function keepsItsOwnType(node: Node): boolean {
  if (node.is("as_expression")) return node.has("const");
  if (node.is("arguments", "call_expression")) {
    return (node.is("arguments") ? node.holder : node).textOf("function") === "Object.freeze";
  }
  return node.is("pair", "object", "parenthesized_expression", "satisfies_expression");
}
