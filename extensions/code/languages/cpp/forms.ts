/** The names under which the facts record what only C and C++ have. No program can use them. */
import { hasOperator } from "../../read/expression.ts";
import type { Expression } from "../../read/facts.ts";

/** An array is a pointer too. */
export const POINTER = "T*";
export const REFERENCE = "T&";
export const RVALUE_REFERENCE = "T&&";
export const CONST = "const";
/** A function type. Its second type argument is the result. */
export const FUNCTION = "T()";
export const ELLIPSIS = "...";
/** The type of the literal `0`, which is also a null pointer. */
export const ZERO = "0";

/** `a::b` is recorded as the member `b` of this member of `a`. */
export const QUALIFIER = "::";
/** `*a` and `a->` are recorded as this member of `a`. */
export const POINTEE = "->";
/** What a template binds if it has constraints, which may rule it out for some types. */
export const CONSTRAINED = "requires";
export const CONSTRUCTOR = "<init>";
/** What a scope binds for each `using namespace`. */
export const USING_NAMESPACE = "using namespace";

/**
 * A `using` is also recorded as an import with this specifier, so that the linker finds the files that have one without
 * unpacking their code.
 */
export function usingOf(name: string): string {
  return `using ${name}`;
}

/** Followed by a namespace's name, this import shows that a macro of the file opens that namespace. */
export const OPENED_BY_MACRO = usingOf("macro namespace ");

export function wrapped(form: string, type: Expression): Expression {
  return ["<>", form, type];
}

/** The type inside, if this one has one of these forms. */
export function unwrapped(type: Expression, ...forms: string[]): Expression | undefined {
  if (!hasOperator(type, "<>")) return undefined;
  const [, form, content = null] = type;
  return forms.includes(form as string) ? content : undefined;
}

/** A type without its reference and its `const`. */
export function plainType(type: Expression): Expression {
  const inner = unwrapped(type, REFERENCE, RVALUE_REFERENCE, CONST);
  return inner === undefined ? type : plainType(inner);
}
