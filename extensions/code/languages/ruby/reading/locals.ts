/** A bare word is a variable if the text before it has made one of that name, and otherwise a call. */
import type { Node } from "../../../read/syntax/node.ts";
import { isBlock } from "./nodes.ts";

interface LocalScope {
  /** Absent for the file. */
  node: Node | undefined;
  names: Set<string>;
  /** The scope whose variables a block sees too. */
  outer: LocalScope | undefined;
}

const PARAMETER_LISTS = ["method_parameters", "block_parameters", "lambda_parameters", "destructured_parameter"];
const TARGET_LISTS = ["left_assignment_list", "destructured_left_assignment", "rest_assignment", "exception_variable"];
const PATTERNS = ["array_pattern", "find_pattern", "alternative_pattern", "parenthesized_pattern", "keyword_pattern"];
const IMPLICIT_PARAMETER = /^(?:_[1-9]|it)$/;

const scopesOfVariables = new WeakMap<Node, LocalScope>();

export const isVariable = (word: Node): boolean => scopesOfVariables.has(word);

/** The method, class or block that a variable belongs to. None for the file's. */
export const scopeNodeOf = (variable: Node): Node | undefined => scopesOfVariables.get(variable)?.node;

/** A lambda's parameters stand outside its block, so the two are one scope. */
export const isClosure = (node: Node): boolean => node.is("lambda") || (isBlock(node) && !node.holder.is("lambda"));

export function isParameter({ parent, fieldName }: Node): boolean {
  return (
    parent !== undefined && (parent.is(...PARAMETER_LISTS) || (fieldName === "name" && /_parameter$/.test(parent.type)))
  );
}

/** Whether an assignment, a loop, a `rescue` or a pattern gives it a value. */
export function isTarget(node: Node): boolean {
  const { holder, fieldName } = node;
  if (holder.is("assignment", "operator_assignment")) return fieldName === "left";
  if (holder.is("as_pattern")) return fieldName === "name";
  if (holder.is(...PATTERNS)) return node.is("identifier") || (node.is("hash_key_symbol") && !holder.field("value"));
  return holder.is(...TARGET_LISTS) || (fieldName === "pattern" && node.is("identifier"));
}

/** Whether a word stands for a value, unlike the name of a method in its `def` or after a dot. `f(total:)` has one. */
export function isValue(word: Node): boolean {
  const { holder, fieldName } = word;
  if (word.is("hash_key_symbol")) return holder.is("pair") && !holder.field("value");
  return fieldName !== "method" && fieldName !== "name" && !holder.is("alias", "undef");
}

/** Goes through a file's nodes in source order, and records which words are variables and where each belongs. */
export function findVariables(nodes: Node[]): void {
  const file: LocalScope = { node: undefined, names: new Set(), outer: undefined };
  const open = [file];
  for (const node of nodes) {
    while ((open.at(-1)?.node?.end ?? Number.POSITIVE_INFINITY) <= node.start) open.pop();
    const scope = open.at(-1) ?? file;
    if (isClosure(node)) open.push({ node, names: new Set(), outer: scope });
    else if (node.is("method", "singleton_method", "class", "module", "singleton_class")) {
      open.push({ node, names: new Set(), outer: undefined });
    } else if (node.is("identifier", "hash_key_symbol")) {
      // The object in `def object.name` and the superclass belong to the code around.
      const isInHead = node.parent === scope.node && node.fieldName !== "body";
      const isSuperclass = node.holder.is("superclass");
      assignToScope(node, isInHead || isSuperclass ? (open.at(-2) ?? file) : scope);
    } else if (node.is("regex") && node.next?.type === "=~") {
      for (const [, group = ""] of node.text.matchAll(/\(\?<(\w+)>/g)) scope.names.add(group);
    }
  }
}

function assignToScope(word: Node, scope: LocalScope): void {
  const name = word.text;
  const isDeclared = isParameter(word) || isTarget(word);
  if (!isDeclared && !isValue(word)) return;
  let declaring = isParameter(word) ? undefined : scope;
  while (declaring && !declaring.names.has(name)) declaring = declaring.outer;
  const isImplicitParameter = scope.outer !== undefined && IMPLICIT_PARAMETER.test(name);
  if (isDeclared || isImplicitParameter) declaring ??= scope;
  if (!declaring) return;
  declaring.names.add(name);
  scopesOfVariables.set(word, declaring);
}
