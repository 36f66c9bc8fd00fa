/** The names under which Kotlin's reader records what has no name in a program. Java's rules read some of them too. */

export const CONSTRUCTOR = "<init>";
export const COMPANION = "<companion>";
/** The member of a delegate that stands for what the property holds. */
export const DELEGATED = "<by>";
/** Starts the member that stands for an operator's result, and ends in the name of its function. */
export const OPERATOR = "<operator>";
/** The member that stands for `value[key]`. */
export const INDEXED = "<index>";
/** Bound in a file to the name of the class that holds its top level for Java. */
export const FACADE = "<facade>";

/** A function type, whose arguments are its parameters and then its result. */
export const FUNCTION = "()";
/** A function type with its receiver after the parameters. */
export const FUNCTION_WITH_RECEIVER = ".()";
/** The type of a whole number as it is written, which can become any of the integer types. */
export const INTEGER = "<integer>";
/** The type of `::name`. */
export const REFERENCE = "::";
