/** The names and paths that code builds from strings, as patterns of what they may come to. */

import { posix } from "node:path";
import { escapeRegExp } from "../../text.ts";
import { captures } from "./helpers.ts";
import type { Reflection, SourceWithDefinitions } from "./model.ts";

/** Stands for what is computed. */
const HOLE = "\0";
const STRING =
  /(?<before>[+.] *)?(?<quote>["'`])(?<body>(?:[$#]\{[^{}\n]*\}|(?!\k<quote>).){1,200})\k<quote>(?= *(?<after>\+|\. *[$\w]+(?![\w(])|\. )?)/g;
const INTERPOLATION = /[$#]?\{[^{}]*\}|%(?:\(\w+\))?[sdv]|\$\w+/g;
/** A shorter part of a name would match too much to tell anything. */
const MIN_FIXED_LETTERS = 2;
/** A path is often built a few lines before it is loaded. */
const LINES_AROUND_LOAD = 6;

/** Each string, with a hole for what is interpolated or joined to it. */
function stringsIn(text: string): string[] {
  return [...text.matchAll(STRING)].map(({ groups = {} }) => {
    const body = (groups.body ?? "").replace(INTERPOLATION, HOLE);
    return `${groups.before ? HOLE : ""}${body}${groups.after ? HOLE : ""}`;
  });
}

/**
 * The patterns of the names that a file computes, such as `visit_*`, from a file that looks names up and holds the
 * string `visit_{kind}`.
 */
export function computedNamesIn({ text }: SourceWithDefinitions, { lookup, pasted }: Reflection): RegExp[] {
  if (!lookup.test(text)) return [];
  const isPartOfName = (string: string): boolean =>
    string.includes(HOLE) && /^[\w\0]+[?!=]?$/.test(string) && string.replace(/[\W_]/g, "").length >= MIN_FIXED_LETTERS;
  const parts = pasted ? [...text.matchAll(pasted)].map(([, start, end]) => (start ? start + HOLE : HOLE + end)) : [];
  const templates = new Set([...stringsIn(text), ...parts].filter(isPartOfName));
  return [...templates].map((template) => new RegExp(`^${template.split(HOLE).map(escapeRegExp).join(".+")}$`));
}

/** The paths that a file loads by a glob, by a computed import, or by listing a folder. */
export function computedPathsIn(file: SourceWithDefinitions, { load, listing, separator }: Reflection): RegExp[] {
  if (!load?.test(file.text)) return [];
  const folder = posix.dirname(file.path);
  const templates = new Set<string>();
  for (const [at, line] of file.lines.entries()) {
    if (listing?.test(line)) templates.add(listedOn(line));
    if (!load.test(line)) continue;
    const around = file.lines.slice(Math.max(0, at - LINES_AROUND_LOAD), at + LINES_AROUND_LOAD).join("\n");
    for (const string of stringsIn(around)) templates.add(asPath(string, separator));
  }
  return [...templates].filter(isComputedPath).flatMap((template) => patternOf(template, folder) ?? []);
}

function listedOn(line: string): string {
  const named = captures(line, /["'`]\/?([\w./-]+?)\/?["'`]/g).join("/");
  return named ? `${named}/${HOLE}` : `./${HOLE}`;
}

function asPath(string: string, separator: string | undefined): string {
  const path = string.replace(/[?*+@!]\([^)]*\)|\[[^\]]*\]|\*\*\/?|\*/g, HOLE);
  return separator && !path.includes("/") ? path.replaceAll(separator, "/").replace(/^\//, "./") : path;
}

function isComputedPath(template: string): boolean {
  return template.includes(HOLE) && /^[\w\0./@~$-]+$/.test(template) && /[/.]/.test(template);
}

/** A relative path counts from the file. Any other may start anywhere, since we cannot tell its base. */
function patternOf(template: string, folder: string): RegExp | undefined {
  const isRelative = /^\.\.?\//.test(template);
  const path = isRelative
    ? posix.join(folder, template)
    : template.replace(/^(?:[@~$]\w*\/|\0+\/|\.*\/|dist\/|build\/)+/, "");
  // What is loaded may be built from a source with another extension.
  const stem = path.replace(/\.(?:\w{1,4}|\0\w{0,3})$/, "");
  if (!isRelative && !/\w{2}/.test(stem)) return undefined;
  const pattern = stem.split(/\0+/).map(escapeRegExp).join(".*");
  return new RegExp(`${isRelative ? "^" : "(?:^|/)"}${pattern}(?:\\.\\w+|/[^/]+)?$`);
}
