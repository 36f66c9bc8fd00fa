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

function childrenOf(value: ConfigValue): ConfigValue[] {
  if (value.kind === "object") return [...value.entries.values()];
  return "items" in value ? value.items : [];
}

/** Every object, each before those that it holds. */
export function objectsIn(value: ConfigValue | undefined): ConfigObject[] {
  if (!value) return [];
  return [...(value.kind === "object" ? [value] : []), ...childrenOf(value).flatMap(objectsIn)];
}

/** The strings and patterns that a value is or lists. */
export function stringsIn(value: ConfigValue | undefined, kind?: "text" | "pattern"): string[] {
  if (value?.kind === "list") return value.items.flatMap((item) => stringsIn(item, kind));
  return value && "text" in value && (kind ?? value.kind) === value.kind ? [value.text] : [];
}

export function isComputed(value: ConfigValue | undefined): boolean {
  return value?.kind === "code" || (value?.kind === "list" && value.items.some(isComputed));
}
