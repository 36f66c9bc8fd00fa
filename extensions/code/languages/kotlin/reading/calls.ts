/** Calls, with their arguments and the lambda that may follow those. */
import type { Expression } from "../../../read/facts.ts";
import { type ArgumentShape, TRAILING } from "../../../read/signatures.ts";
import { type Node, required } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { perFile } from "../../../read/syntax/syntax.ts";
import { CONSTRUCTOR } from "../../jvm/keys.ts";
import { isTypeApplication, nameOf, partsOfType, withoutPrefix } from "./nodes.ts";

/** The grammar reads `f(a) { … }` as a call of `f(a)`. */
function continuesCall(node: Node | undefined): boolean {
  if (!node?.is("call_expression") || node.has("value_arguments")) return false;
  const callee = node.part();
  return callee?.is("call_expression") === true && !callee.has("annotated_lambda");
}

export function isWholeCall(node: Node): boolean {
  return !continuesCall(node.parent);
}

/** The node that has the callee and the parentheses. */
function headOf(call: Node): Node {
  return continuesCall(call) ? required(call.part()) : call;
}

function argumentsOf(call: Node): Node[] {
  if (call.is("infix_expression")) return call.parts.slice(2);
  return [...(headOf(call).part("value_arguments")?.parts ?? []), ...partsOfType(call, "annotated_lambda")];
}

export function keywordOf(argument: Node): Node | undefined {
  return argument.is("value_argument") && argument.has("=") ? argument.part() : undefined;
}

export function passes(call: Node): ArgumentShape {
  const all = argumentsOf(call);
  const hasLambda = call.has("annotated_lambda");
  const written = hasLambda ? all.slice(0, -1) : all;
  // A named argument before an unnamed one stands in its own position.
  const count = written.findLastIndex((each) => !keywordOf(each)) + 1;
  const keywords = [...written.slice(count).map(keywordOf).map(nameOf), ...(hasLambda ? [TRAILING] : [])];
  return keywords.length > 0 ? [count, ...keywords] : count;
}

/** The position of each argument in its call, for the calls that have been read so far. */
const argumentPositions = perFile(() => new Map<Node, number>());

/** A value of the type that a call wants for this lambda. Undefined if it is no argument. */
export function expectedOf(reader: Reader, lambda: Node): Expression | undefined {
  const { holder } = lambda;
  if (holder.is("labeled_expression", "annotated_expression")) return expectedOf(reader, holder);
  const argument = holder.is("value_argument", "annotated_lambda") ? holder : lambda;
  const head = holder.is("value_argument") ? holder.holder.holder : argument.holder;
  const call = isWholeCall(head) ? head : head.holder;
  const callIndex = reader.resultOf(call);
  const index = argumentPositions(reader).get(argument);
  return typeof callIndex === "number" && index !== undefined ? ["argument", callIndex, index] : undefined;
}

/** The identifier that a callee ends in. */
function nameIn(callee: Node): Node {
  if (isTypeApplication(callee)) return nameIn(withoutPrefix(required(callee.part())));
  if (!callee.is("navigation_expression", "user_type")) return callee;
  return partsOfType(callee, "identifier").at(-1) ?? callee;
}

function recordCall(reader: Reader, call: Node, name: Node, callee: Expression): void {
  const args = argumentsOf(call);
  for (const [index, argument] of args.entries()) argumentPositions(reader).set(argument, index);
  reader.call(call, name, callee, reader.all(args));
  for (const keyword of args.flatMap((each) => keywordOf(each) ?? [])) {
    reader.use(keyword, "key", [".", callee, nameOf(keyword)]);
  }
}

export function readCall(reader: Reader, node: Node): void {
  const head = headOf(node);
  const written = withoutPrefix(required(head.part()));
  const callee = reader.expression(written);
  const types = reader.each(head.part("type_arguments"));
  recordCall(reader, node, nameIn(written), types.length > 0 ? ["<>", callee, ...types] : callee);
}

export function readInfixCall(reader: Reader, node: Node): void {
  const [receiver, name] = node.parts;
  recordCall(reader, node, required(name), [".", reader.expression(receiver), nameOf(name)]);
}

/** Whether it is the `B(…)` of `class A : B(…)`. An annotation and a masked `B by b` have the same node type. */
export function isBaseCall(node: Node): boolean {
  return node.holder.is("delegation_specifier") && node.part("value_arguments")?.text.startsWith("(") === true;
}

export function readBaseCall(reader: Reader, node: Node): void {
  const type = required(node.part());
  recordCall(reader, node, nameIn(type), ["new", reader.expression(type)]);
}

/** `this(…)` and `super(…)`. */
export function readConstructorCall(reader: Reader, node: Node): void {
  const word = required(node.children[0]);
  recordCall(reader, node, word, [".", word.is("this") ? ["this"] : ["super"], CONSTRUCTOR]);
}
