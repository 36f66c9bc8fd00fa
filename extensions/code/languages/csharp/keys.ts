/** The names under which the reader records what the source leaves unnamed, and by which the rules find it again. */

export const CONSTRUCTOR = "<init>";
/** The member of a value that stands for its type, where `new()` names none. */
export const INFERRED_TYPE = "new";
export const INDEXER = "this[]";
/** A user-defined implicit conversion. */
export const CONVERSION = "<implicit>";
/**
 * Wraps the type of a `ref` or `out` parameter like a generic, `<ref><T>`. It also marks an argument that is passed so.
 */
export const REFERENCE = "<ref>";

/** A namespace whose types are imported, and a type whose members are. */
export const USING = "<using>";
export const USING_STATIC = "<using static>";
/** The prefix of the name and the specifier of a `global using`, which holds for the whole project. */
export const GLOBAL = "global ";

const NUMBERS = "byte decimal double float int long nint nuint sbyte short uint ulong ushort";
/** The library's value types. One of these with a `?` is a type of its own, under that name. */
export const STRUCTS = `${NUMBERS} bool char CancellationToken DateOnly DateTime DateTimeOffset Guid TimeOnly TimeSpan`;
