/** What a function takes and what a call passes, as far as counts and names can tell whether the two fit. */

export interface ParameterShape {
  /** How many of the parameters that can be given by position need a value. They come first. */
  least: number;
  /** How many arguments can be given by position; -1 for no limit. */
  most: number;
  /** The keyword of each positional parameter, or "" where it has none. */
  names?: string[];
  /** The parameters that can be given only by keyword. */
  required?: string[];
  optional?: string[];
  /** Those among the first `least` that have a default after all, and can be skipped by naming the later ones. */
  skippable?: string[];
  /** The position of the parameter that takes any number of arguments, where others follow it. */
  rest?: number;
  anyKeyword?: true;
  /** Whether any keywords together count as one more positional argument. */
  gathersKeywords?: true;
  /** Whether a call through the type, not through an instance, passes the receiver before all these. */
  receiver?: true;
  /** The decorators that may have given it other parameters. */
  wrappers?: string;
}

/** The number of positional arguments, then any keywords. Null where the call does not show them, as with a spread. */
export type ArgumentShape = number | [count: number, ...keywords: string[]] | null;

/** The keyword of a block that follows the parentheses, and goes to the last parameter whatever that is called. */
export const TRAILING = "{}";

/** The position of the parameter that takes the argument at `index`, or the one with this keyword. -1 if none does. */
export function positionOf(takes: ParameterShape | undefined, index: number, keyword: string | undefined): number {
  if (keyword === undefined) return Math.min(index, takes?.rest ?? index);
  if (keyword === TRAILING) return takes?.names ? takes.names.length - 1 : index;
  return takes?.names?.indexOf(keyword) ?? -1;
}

export function fits(takes: ParameterShape, passed: number, written: readonly string[]): boolean {
  const { least, most, names = [], required = [], optional = [], skippable = [], rest = passed, anyKeyword } = takes;
  if (takes.gathersKeywords && written.length > 0) return fits(takes, passed + 1, []);
  const last = names.at(-1);
  if (!last && written.includes(TRAILING)) return fits(takes, passed + 1, written.slice(0, -1));
  if (most >= 0 && passed > most) return false;
  const count = Math.min(passed, rest);
  const keywords = written.map((keyword) => (keyword === TRAILING && last) || keyword);
  const isAccepted = (keyword: string): boolean => {
    const position = names.indexOf(keyword);
    if (position >= 0) return position >= count;
    return anyKeyword === true || required.includes(keyword) || optional.includes(keyword);
  };
  const namesLeft = Array.from({ length: Math.max(least - count, 0) }, (_, at) => names[count + at] ?? "");
  const isGiven = (name: string): boolean => keywords.includes(name) || skippable.includes(name);
  return keywords.every(isAccepted) && [...namesLeft, ...required].every(isGiven);
}
