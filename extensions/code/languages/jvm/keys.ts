/** The names under which Kotlin's reader records what has no name in a program. Java's rules read some of them too. */

export const CONSTRUCTOR = "<init>";
export const COMPANION = "<companion>";
/** In `val x by delegate`, the member of the delegate that stands for the value of `x`. */
export const DELEGATED = "<by>";
/** With the name of an operator's function, the member that stands for its result: `<operator>plus` for `a + b`. */
export const OPERATOR = "<operator>";
/** The member that stands for `value[key]`. */
export const INDEXED = "<index>";
/** Bound in a file to the name of the class that holds its top level for Java. */
export const FACADE = "<facade>";

/** A function type, whose arguments are its parameters and then its result. */
export const FUNCTION = "()";
/** A function type with its receiver after the parameters. */
export const FUNCTION_WITH_RECEIVER = ".()";
/** The type of an integer literal, which can become any of the integer types. */
export const INTEGER = "<integer>";
/** The type of a callable reference, such as `::name` or `Type::name`. */
export const REFERENCE = "::";
