/** What a function takes and what a call passes, as far as counts and names can tell whether the two fit. */

export interface Takes {
  /** How many of the parameters that can be given by position need a value. They come first. */
  least: number;
  /** How many arguments can be given by position; -1 for no limit. */
  most: number;
  /** The keyword of each positional parameter, or "" where it has none. */
  names?: string[];
  /** The parameters that can be given only by keyword. */
  required?: string[];
  optional?: string[];
  anyKeyword?: true;
  /** Whether a call through the type, not through an instance, passes the receiver before all these. */
  receiver?: true;
  /** The decorators that may have given it other parameters. */
  wrappers?: string;
}

/** The number of positional arguments, then any keywords. Null where the call does not show them, as with a spread. */
export type Passes = number | [count: number, ...keywords: string[]] | null;

export function fits(takes: Takes, count: number, keywords: readonly string[]): boolean {
  const { least, most, names = [], required = [], optional = [], anyKeyword } = takes;
  if (most >= 0 && count > most) return false;
  const isAccepted = (keyword: string): boolean => {
    const position = names.indexOf(keyword);
    if (position >= 0) return position >= count;
    return anyKeyword === true || required.includes(keyword) || optional.includes(keyword);
  };
  const namesLeft = Array.from({ length: Math.max(least - count, 0) }, (_, at) => names[count + at] ?? "");
  return keywords.every(isAccepted) && [...namesLeft, ...required].every((name) => keywords.includes(name));
}
