/**
 * The names that the reader writes for the linker. Any file may add to a class, so members are bound under the full name
 * of their *holder*: `Shop.Cart` for constants and instance methods, `Shop.Cart.self` for class methods.
 */

/** The holder of what is written outside of any class. */
export const TOP_LEVEL = "";
/** The holder of what `config.include` gives to every example group. */
export const EXAMPLES = "<examples>";

/** What stands left of the `::` in `::Cart`. */
export const ROOT = "<root>";
/** What stands left of a superclass's name, which is looked up around its class and not inside. */
export const OUTSIDE = "<outside>";
/** What stands left of a class that a framework infers from a word. If we have no such class, it is unknown. */
export const INFERRED = "<inferred>";
/** The member of a model that gives a query for its rows. */
export const RELATION = "<relation>";
/** The name under which a scope records its holder. */
export const HOLDER = "<holder>";

export type AncestorKind = "superclass" | "include" | "prepend";

export const memberKey = (holder: string, name: string): string => `${holder}.${name}`;
export const ancestorKey = (holder: string, ancestorKind: AncestorKind): string => `${holder} ${ancestorKind}`;

/** Is recorded among the names that a file extends, so that the files which give a holder ancestors can be found. */
export const ancestryMarker = (holder: string): string => `<${holder}`;

export const singletonOf = (holder: string): string => `${holder}.self`;
export const isSingleton = (holder: string): boolean => holder.endsWith(".self");
export const typeNameOf = (holder: string): string => holder.replace(/(?:\.self)+$/, "");

/** The module whose methods a mixin gives to the classes that include it, by convention. */
export const classMethodsOf = (mixin: string): string => `${mixin}.ClassMethods`;

/** The holder for a class without a name, such as an example group or `Class.new`: the number of its scope. */
export const anonymous = (scope: number): string => `#${scope}`;
export const isAnonymous = (holder: string): boolean => holder.startsWith("#");

export const qualified = (owner: string, name: string): string => (owner ? `${owner}.${name}` : name);
export const isConstantName = (name: string): boolean => /^\p{Lu}/u.test(name);
