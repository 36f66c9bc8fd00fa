/** The literals in a configuration file, be it JSON or code. It is never run, so what it computes stays unknown. */

export type ConfigValue =
  { kind: "text" | "pattern"; text: string } | { kind: "list" | "code"; items: ConfigValue[] } | ConfigObject;

export interface ConfigObject {
  kind: "object";
  entries: Map<string, ConfigValue>;
}

const COMMENT = String.raw`\/\/.*|\/\*[\s\S]*?\*\/`;
const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\x60(?:[^\x60\\]|\\.)*\x60`;
const PATTERN = String.raw`(?<=[:[(,=]\s{0,40})\/(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\/[a-z]*`;
const TOKEN = new RegExp(String.raw`${COMMENT}|${STRING}|${PATTERN}|[\w$]+|\S`, "g");
const CLOSERS = new Set([")", "]", "}"]);
const MAX_DEPTH = 50;

export function literalsOf(source: string): ConfigValue {
  const tokens = (source.match(TOKEN) ?? []).filter((token) => !/^\/[/*]/.test(token));
  let at = 0;

  /** What stands between a bracket and its partner. */
  function members(depth: number): [key: string | undefined, value: ConfigValue][] {
    const found: [string | undefined, ConfigValue][] = [];
    while (at < tokens.length && !CLOSERS.has(tokens[at] as string)) {
      const [first = "", second = ""] = tokens.slice(at, at + 2);
      const isShorthand = /^\w+$/.test(first) && (second === "," || second === "}");
      const key = second === ":" || isShorthand ? first.replace(/^["']|["']$/g, "") : undefined;
      if (second === ":") at += 2;
      found.push([key, expression(depth)]);
      if (tokens[at] === ",") at++;
    }
    at++;
    return found;
  }

  function expression(depth: number): ConfigValue {
    const items: ConfigValue[] = [];
    while (at < tokens.length && tokens[at] !== "," && !CLOSERS.has(tokens[at] as string)) items.push(term(depth));
    return items.length === 1 ? (items[0] as ConfigValue) : { kind: "code", items };
  }

  function term(depth: number): ConfigValue {
    const token = tokens[at++] as string;
    if ("{[(".includes(token) && depth < MAX_DEPTH) {
      const inside = members(depth + 1);
      if (token !== "{") return { kind: token === "[" ? "list" : "code", items: inside.map(([, value]) => value) };
      return { kind: "object", entries: new Map(inside.map(([key, value], index) => [key ?? `${index}`, value])) };
    }
    if (/^\/./.test(token)) return { kind: "pattern", text: token.slice(1, token.lastIndexOf("/")) };
    if (token === "true" || token === "false") return { kind: "text", text: token };
    const isString = /^["'`]./.test(token) && !token.includes("${");
    return isString ? { kind: "text", text: token.slice(1, -1).replace(/\\(.)/g, "$1") } : { kind: "code", items: [] };
  }

  const items: ConfigValue[] = [];
  while (at < tokens.length) items.push(...members(0).map(([, value]) => value));
  return { kind: "code", items };
}

function childrenOf(literal: ConfigValue): ConfigValue[] {
  if (literal.kind === "object") return [...literal.entries.values()];
  return "items" in literal ? literal.items : [];
}

/** Every object, each before those that it holds. */
export function objectsIn(literal: ConfigValue | undefined): ConfigObject[] {
  if (!literal) return [];
  return [...(literal.kind === "object" ? [literal] : []), ...childrenOf(literal).flatMap(objectsIn)];
}

/** The strings and patterns that a value is or lists. */
export function listed(literal: ConfigValue | undefined, kind?: "text" | "pattern"): string[] {
  if (literal?.kind === "list") return literal.items.flatMap((item) => listed(item, kind));
  return literal && "text" in literal && (kind ?? literal.kind) === literal.kind ? [literal.text] : [];
}

export function isComputed(literal: ConfigValue | undefined): boolean {
  return literal?.kind === "code" || (literal?.kind === "list" && literal.items.some(isComputed));
}
