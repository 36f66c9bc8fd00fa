/** How the reader writes what is particular to Rust, for the rules to read. */
import { hasOperator } from "../../read/expression.ts";
import type { Expression } from "../../read/facts.ts";
import { lastName } from "../../read/tables.ts";

/** `&T` is written as a generic type that stands for its argument. */
export function isReference(type: Expression | undefined): type is ["<>", "&", Expression] {
  if (!hasOperator(type, "<>")) return false;
  const [, generic] = type;
  return generic === "&";
}

/** The `T` of `&T` or `&&T`. Any other type is returned as it is. */
export function referent(type: Expression | undefined): Expression {
  if (!isReference(type)) return type ?? null;
  const [, , inner] = type;
  return referent(inner);
}

/** The name of the type that an `impl` is for. */
export function targetName(target: Expression | undefined): string {
  return lastName(referent(target));
}

/** The name under which the expected result of the call at this position is bound. No program can spell it. */
export function expectedValueKey(position: number): string {
  return `wanted ${position}`;
}
