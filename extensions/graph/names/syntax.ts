/** The one name syntax: `name`, `Class.method`, `path`, `path:name` and `path:line`. */

export type ParsedName =
  | { path: string; line?: undefined; symbol?: undefined }
  | { path: string; line: number; symbol?: undefined }
  | { path?: string; line?: undefined; symbol: string };

/** As editors and compilers print a place: `12`, `12-20`, `12:5` or `L12`, and whatever was printed after it. */
const LINE = /^L?(\d{1,9})(?:[-:]L?\d+)?:?(?: .*)?$/;

/**
 * What a text could mean, likeliest first. `a.py` is a file or a method, and a colon can be part of a path or of a
 * name, so only the workspace can decide.
 */
export function possibleParses(input: string): ParsedName[] {
  const text = input.trim();
  const parses: ParsedName[] = text ? [{ path: text }] : [];
  for (const { index, 0: colons } of text.matchAll(/:+/g)) {
    const path = text.slice(0, index);
    const rest = text.slice(index + colons.length);
    const line = LINE.exec(rest)?.[1];
    if (path && line) parses.push({ path, line: Number(line) });
    if (path && rest) parses.push(...spellingsOf(rest).map((symbol) => ({ path, symbol })));
  }
  if (text) parses.push(...spellingsOf(text).map((symbol) => ({ symbol })));
  // Models quote names as code, and Pi's editor puts `@` before a path.
  const bare = text.replace(/^`(.*)`$|^@(.*)$/s, "$1$2");
  return bare === text ? parses : [...parses, ...possibleParses(bare)];
}

/**
 * The name as typed, then as the graph spells what other languages write `Class::method`, `Class#method` or `name()`.
 */
function spellingsOf(symbol: string): string[] {
  const usual = symbol.replace(/\(.*\)$/s, "").replace(/::|->|(?<=\w)#/g, ".");
  return usual && usual !== symbol ? [symbol, usual] : [symbol];
}

/** The last part of a qualified name. */
export function plainName(symbol: string): string {
  return symbol.split(".").findLast(Boolean) ?? symbol;
}
