/**
 * The templates in which a plain name is a member of the component, as in Angular and in Vue's Options API. They are
 * rewritten to the body of a labelled `with` statement.
 */
import type { Expression } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { type Construct, perFile } from "../../../read/syntax/syntax.ts";
import { THIS } from "../../../read/tables.ts";
import { namesIn } from "../patterns.ts";

const LABEL = "$$template";

/** The names that a template may use without its component. Ours start with two dollars. */
const GLOBALS =
  /^(\$\$\w*|Array|BigInt|Boolean|Date|Infinity|Intl|JSON|Map|Math|NaN|Number|Object|RegExp|Set|String|Symbol)$/;

interface Template {
  body: Node;
  component: Expression;
  /** The names that each node declares, as far as they were asked for. */
  declared: Map<Node, Set<string>>;
}

const stateOf = perFile((): { template?: Template } => ({}));

/** The code that starts such a template. A closing brace ends it. */
export function memberScopeStart(component: string): string {
  return `${LABEL}: with (${component}) {`;
}

export const template: Construct = {
  when: (node) => node.holder.textOf("label") === LABEL,
  read(reader, node) {
    stateOf(reader).template = { body: node.get("body"), component: reader.of(node, "object"), declared: new Map() };
  },
};

/** What an identifier stands for. */
export function nameOrMember(reader: Reader, node: Node): Expression {
  const name = node.text;
  const around = templateAround(reader, node);
  // A component's tag is rewritten to `new`, and is found among the file's imports.
  if (!around || node.fieldName === "constructor" || isDeclared(name, node, around)) return name;
  return GLOBALS.test(name) ? name : [".", around.component, name];
}

/** What `this` stands for. */
export function thisOrComponent(reader: Reader, node: Node): Expression {
  return templateAround(reader, node)?.component ?? THIS;
}

function templateAround(reader: Reader, node: Node): Template | undefined {
  const { template: latest } = stateOf(reader);
  return latest && latest.body.start <= node.start && node.end <= latest.body.end ? latest : undefined;
}

function isDeclared(name: string, use: Node, { body, declared }: Template): boolean {
  for (let node = use; node !== body; node = node.holder) {
    const { holder } = node;
    // In `item of item.children`, the second is the outer one.
    if (holder.is("for_in_statement") && node.fieldName === "right") continue;
    const names = declared.get(holder) ?? new Set(patternsOf(holder).flatMap(namesIn));
    declared.set(holder, names);
    if (names.has(name)) return true;
  }
  return false;
}

function patternsOf(node: Node): Node[] {
  if (node.is("for_in_statement")) return node.fields("left");
  if (!node.is("statement_block")) return [...node.partsOf("parameters"), ...node.fields("parameter")];
  const declarations = node.parts.filter((each) => each.is("lexical_declaration", "variable_declaration"));
  return declarations.flatMap(({ parts }) => parts.flatMap((declarator) => declarator.fields("name")));
}
