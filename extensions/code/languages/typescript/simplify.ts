/** Valid syntax that the grammar stumbles over, and what it can read in its place. Every position is kept. */

/** The `in` and `out` before a type parameter, which may follow a comment. */
const VARIANCE = /([<,/]\s*(?:\/\/.*\s*)?)((?:(?:in|out) )+)(?=[A-Z_$])/g;
/** A generic call signature that follows a member with no semicolon, though perhaps with comments. */
const UNSEPARATED =
  /(?<=[\w\]})"']|[^=]>)([ \t]*(?:\/\/.*)?\n(?:[ \t]*(?:\/\/.*|\/\*(?:[^*]|\*(?!\/))*\*\/)?\n)*)[ \t](?=[ \t]*<\s*(?:const )?[A-Z_]\w*(?: extends\s| =|,|>\())/g;
/** The `type` of `export type * from`. */
const TYPE_STAR = /(?<=\bexport )type(?= \*)/g;
/** What stands in for that word, so that the reader can still tell that only types are exported. */
export const HIDDEN_TYPE = "/**/";
/** `importOriginal<typeof import("./a")>()`. */
const MODULE_TYPE = /(?<=<)typeof import\(["'][^"'\n]*["']\)(?=>\()/g;
/** An escaped backtick, which a template literal's type may hold. A pair of backslashes escapes nothing. */
const ESCAPE = /\\[\\`]/g;

export function simplify(source: string): string {
  return source
    .replace(VARIANCE, (_match, before: string, words: string) => before + " ".repeat(words.length))
    .replace(UNSEPARATED, "$1;")
    .replace(ESCAPE, (escaped) => (escaped.endsWith("`") ? "__" : escaped))
    .replace(TYPE_STAR, HIDDEN_TYPE)
    .replace(MODULE_TYPE, (type) => "any".padEnd(type.length));
}
