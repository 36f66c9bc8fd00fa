/** The parameters and arguments of JavaScript and TypeScript. */
import type { ArgumentShape, ParameterShape } from "../../read/signatures.ts";
import type { Node } from "../../read/syntax/node.ts";

/** What holds a value that may as well be `undefined`. */
const PASSING_ON = ["arguments", "pair", "object", "assignment_expression", "variable_declarator", "return_statement"];
const TESTS = ["||", "&&", "??", "||=", "??=", "==", "===", "!=", "!==", "!", "typeof", "instanceof"];

export function takes(node: Node): ParameterShape | undefined {
  const list = node.field("parameters") ?? node.field("parameter");
  if (!list) return undefined;
  const written = list.is("formal_parameters") ? list.parts : [list];
  const parameters = written.filter((each) => !patternOf(each).is("this", "decorator"));
  const isVariadic = parameters.some((each) => patternOf(each).is("rest_pattern"));
  const least = parameters.findLastIndex((each) => isRequired(each, node.field("body"))) + 1;
  return { least, most: isVariadic ? -1 : parameters.length };
}

export function passes(call: Node): ArgumentShape {
  const given = call.field("arguments");
  if (!given) return call.is("new_expression") ? 0 : null;
  return given.is("arguments") && !given.has("spread_element") ? given.parts.length : null;
}

function patternOf(parameter: Node): Node {
  return parameter.field("pattern") ?? parameter;
}

function isRequired(parameter: Node, body: Node | undefined): boolean {
  const pattern = patternOf(parameter);
  const hasDefault = parameter.is("assignment_pattern") || parameter.field("value") !== undefined;
  if (hasDefault || parameter.is("optional_parameter") || pattern.is("rest_pattern")) return false;
  const type = parameter.field("type");
  if (type) return !/(^:|\|)\s*void\s*($|\|)/.test(type.text);
  return !(body && pattern.is("identifier") && toleratesMissing(pattern.text, body));
}

/** Plain JavaScript marks no parameter as optional. One is taken to be if the body tests it, or only hands it on. */
function toleratesMissing(name: string, body: Node): boolean {
  const uses = occurrences(name, body);
  return uses.some(isTested) || (uses.length > 0 && uses.every(({ holder }) => holder.is(...PASSING_ON)));
}

function isTested(use: Node): boolean {
  const { holder } = use;
  const isInCondition = use.fieldName === "condition" || holder.fieldName === "condition";
  const isCondition = isInCondition && !holder.is("member_expression");
  const isReplaced = use.fieldName === "left" && holder.is("assignment_expression");
  const isGuarded = use.next?.is("optional_chain", "?.") === true;
  return isCondition || isReplaced || isGuarded || holder.has(...TESTS);
}

function occurrences(name: string, body: Node): Node[] {
  const found: Node[] = [];
  const waiting = [body];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    const mayBeIt = node.end - node.start === name.length && node.is("identifier", "shorthand_property_identifier");
    if (mayBeIt && node.text === name) found.push(node);
    for (const child of node.children) waiting.push(child);
  }
  return found;
}
