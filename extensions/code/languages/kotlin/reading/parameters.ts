/** What a function or a constructor takes. */
import type { Expression } from "../../../read/facts.ts";
import type { ParameterShape } from "../../../read/signatures.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { declaredType, hasModifierToken, nameOf, partsOfType, receiverOf } from "./nodes.ts";

export function parametersOf(node: Node): Node[] {
  return partsOfType(node.part("function_value_parameters", "class_parameters"), "parameter", "class_parameter");
}

/** A function's modifiers and defaults stand beside its parameters, and a class's inside them. */
function isVararg(parameter: Node): boolean {
  const { previous } = parameter;
  return (
    hasModifierToken(parameter, "vararg") ||
    (previous?.is("parameter_modifiers") === true && /\bvararg\b/.test(previous.text))
  );
}

function hasDefault(parameter: Node): boolean {
  return parameter.has("=") || parameter.next?.is("=") === true;
}

export function typeOfParameter(reader: Reader, parameter: Node): Expression {
  const type = reader.expression(declaredType(parameter));
  return isVararg(parameter) ? ["<>", "Array", type] : type;
}

/** An extension's receiver is its first parameter. */
export function takes(node: Node): ParameterShape | undefined {
  if (!node.has("function_value_parameters", "class_parameters")) return undefined;
  const receivers = receiverOf(node) ? ["this"] : [];
  const parameters = parametersOf(node);
  const names = [...receivers, ...parameters.map((each) => nameOf(each.part("identifier")))];
  // An override and an `actual` have the defaults of a declaration that stands elsewhere.
  const inheritsDefaults = hasModifierToken(node, "override") || hasModifierToken(node, "actual");
  const isNeeded = (each: Node): boolean => !inheritsDefaults && !hasDefault(each) && !isVararg(each);
  const needed = [...receivers.map(() => true), ...parameters.map(isNeeded)];
  const least = needed.lastIndexOf(true) + 1;
  const skippable = names.filter((_, at) => at < least && !needed[at]);
  const vararg = parameters.findIndex(isVararg);
  return {
    least,
    most: vararg < 0 ? names.length : -1,
    names,
    ...(skippable.length > 0 ? { skippable } : {}),
    ...(vararg >= 0 ? { rest: receivers.length + vararg } : {}),
  };
}

/** Binds the receiver and the parameters in the scope that `node` opens. */
export function readParameters(reader: Reader, node: Node): void {
  const row = reader.rowOf(node);
  const scope = reader.scopeOf(node);
  const receiver = receiverOf(node);
  row.parameters = [];
  if (receiver) {
    row.traits = ["extension"];
    row.parameters.push(reader.expression(receiver));
    reader.bind("this", "declared", ["parameter", scope, 0], receiver, { scope });
  }
  for (const parameter of parametersOf(node)) {
    const index = row.parameters.push(typeOfParameter(reader, parameter)) - 1;
    reader.bind(nameOf(parameter.part("identifier")), "declared", ["parameter", scope, index], parameter, { scope });
  }
}
