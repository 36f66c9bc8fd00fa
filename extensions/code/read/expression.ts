/** Reads the parts of an `Expression` by name. It is stored as a tuple that starts with its operator. */
import type { Expression } from "./facts.ts";

type Compound = Extract<Expression, unknown[]>;
type Operator = Compound[0];

/** The tuples that may start with this operator. Several operators share one tuple type, so `Extract` would miss them. */
type WithOperator<Wanted extends Operator, Tuple extends Compound = Compound> = Tuple extends unknown
  ? Wanted extends Tuple[0]
    ? Tuple & { 0: Wanted }
    : never
  : never;

export function hasOperator<Wanted extends Operator>(
  expression: Expression | undefined,
  operator: Wanted,
): expression is WithOperator<Wanted> {
  return Array.isArray(expression) && expression[0] === operator;
}

/** All that follows the operator, for one whose operands are all expressions: `|`, `<>`, `list` or `tuple`. */
export function operandsIn(expression: Compound): Expression[] {
  return expression.slice(1) as Expression[];
}

/** The `a.b` of `a.b.c`. Undefined for anything but a member access, while null is an unknown object. */
export function objectOf(expression: Expression | undefined): Expression | undefined {
  if (!hasOperator(expression, ".")) return undefined;
  const [, object] = expression;
  return object;
}

/** The one operand of an expression with this operator, such as the `T` of `new T`. Undefined for any other expression. */
export function operandOf(
  expression: Expression | undefined,
  operator: "new" | "is" | "typeof",
): Expression | undefined {
  if (!hasOperator(expression, operator)) return undefined;
  const [, operand] = expression;
  return operand;
}

/** The index of the scope that an expression stands for, if it is a function, a class or an object that is written there. */
export function scopeIndexOf(expression: Expression | undefined): number | undefined {
  if (!hasOperator(expression, "scope")) return undefined;
  const [, index] = expression;
  return index;
}

/** For an expression that stands for what a call expects of an argument, the index of that call. */
export function callIndexOfArgument(expression: Expression | undefined): number | undefined {
  if (!hasOperator(expression, "argument")) return undefined;
  const [, call] = expression;
  return call;
}
