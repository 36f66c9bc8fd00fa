/** One spelling for the paths of all frameworks, and of whoever asks for one. */
import { HOLE } from "./run/texts.ts";

/** In the one spelling, with the star of one that spans segments. */
export const PARAMETER = /\{[^{}]*?(\*?)\}/g;

/** In order. Parameters become `{id}`, `{id?}` if they may be absent, and `{rest*}` if they span segments. */
const SPELLINGS: [RegExp, string][] = [
  [/\$\{[^{}]*?(\w*)\}/g, "{$1}"],
  [/\{\$\}$/g, ""],
  [/\[\[\.\.\.([\w-]+)\]\]|\[\.\.\.([\w-]+)\]/g, "{$1$2*}"],
  [/(?<=^|\/)\[([\w-]+)\](?=$|\/)/g, "{$1}"],
  [/<path:(\w+)>|\{(\w+)(?::path|:\.[*+]|\.\.\.)\}|\{\*(\w+)\}/g, "{$1$2$3*}"],
  [/<(?:[^<>:]+:)?(\w+)>/g, "{$1}"],
  [/\{(\w+):(?:[^{}]|\{[^{}]*\})*\}/g, "{$1}"],
  [/\{\/:(\w+)\}/g, "/{$1?}"],
  [/\{\/\*(\w*)\}/g, "/{$1*}"],
  [/(?<![}:\w]):([A-Za-z_]\w*)(?:\(\.[*+]\)|\{\.[*+]\}|[*+])/g, "{$1*}"],
  [/(?<![}:\w]):([A-Za-z_]\w*)(?:\([^/]*\)|\{(?:[^{}]|\{[^{}]*\})*\})?(\??)/g, "{$1$2}"],
  [/(?<=^|\/)(?:\*+(\w*)|\(\.\*\))(?=$|\/)/g, "{$1*}"],
];

export function canonical(path: string): string {
  const spelled = SPELLINGS.reduce((text, [pattern, spelling]) => text.replace(pattern, spelling), path);
  return spelled.startsWith("/") || spelled.startsWith(HOLE) ? spelled : `/${spelled}`;
}

export function joinPaths(prefix: string, path: string, isVerbatim = false): string {
  const whole = isVerbatim ? prefix + path : `${prefix}/${path}`.replace(/\/+/g, "/").replace(/\/$/, "");
  return whole.replace(/^\/…/, HOLE).replace(/…(\/?…)+/g, HOLE);
}

/** The path as served by a framework that puts one slash before each path, and keeps the one at its end. */
export function rooted(path: string): string {
  return path === "" || /^[/…]/.test(path) ? path : `/${path}`;
}

export function asPrefix(path: string): string {
  return rooted(path).replace(/\/+$/, "");
}

/** A regular expression as a path, in which each group is a parameter. */
export function pathOfPattern(pattern: string): string {
  const group = /\((?:\?P?<(\w+)>|\?:)?((?:\\.|\[[^\]]*\]|\([^()]*\)|[^()\\])*)\)(\??)/g;
  return pattern
    .replace(/^\^|(\$|\\Z)$/g, "")
    .replace(/\(\?:\/\((\?P?<\w+>[^()]*)\)\)\?/g, "/($1)?")
    .replace(group, (_, name = "", inner, optional) => `{${name}${/^\.[*+]\??$/.test(inner) ? "*" : optional}}`)
    .replace(/(?<!\\)\.[*+]/g, "{*}")
    .replace(/(\\[dw]|\[[^\]]*\])[*+]/g, "{}")
    .replace(/\\(.)/g, "$1")
    .replace(/\/\?/g, "/");
}

export function isPartial(path: string): boolean {
  return path.includes(HOLE);
}

/** A path without the names of its parameters, and without a slash at its end. */
export function shapeOf(path: string): string {
  return path.replace(PARAMETER, "{$1}").replace(/\/$/, "");
}
