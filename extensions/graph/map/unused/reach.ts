/** How a file as a whole is reached, whatever becomes of its definitions. */

import { posix } from "node:path";
import { IMPORT } from "../../../code/languages/other/patterns.ts";
import { isParsed } from "../../../code/read/facts.ts";
import { escapeRegExp } from "../../../text.ts";
import type { View } from "../../live/view.ts";
import type { TextHit } from "../../live/word-search.ts";
import type { UseSearch } from "./search.ts";
import type { JudgedFile } from "./source.ts";
import type { UsageSurvey } from "./survey.ts";

/** It is imported, run or loaded in a `known` way; or a string or a setting holds its `path`; or there is `none`. */
export type FileReachability = "known" | "path" | "none";

/** The first is the one by which a path names it. */
export function namesOfFile(file: JudgedFile): string[] {
  const { path } = file;
  const { modules } = file.usage;
  return [modules?.nameOf(path) ?? posix.parse(path).name, ...(modules?.spellingsOf?.(file) ?? [])];
}

export async function reachabilityOf(
  { view, entryPoints, exposed, libraries }: UsageSurvey,
  search: UseSearch,
  file: JudgedFile,
): Promise<FileReachability> {
  const { path, usage } = file;
  const isPublished = libraries.publishes(file) && !usage.modules?.exportsByEntryPoint;
  if (entryPoints.has(path) || exposed.has(path) || isPublished || usage.isScript?.(file)) return "known";
  if (usage.modules && (await view.graph.importers(path)).length > 0) return "known";

  const [name = "", ...tags] = namesOfFile(file);
  const isElsewhere = (hit: TextHit): boolean => hit.path !== path;
  for (const tag of tags) if (await search.isWritten(tag, isElsewhere)) return "known";
  const asPath = pathPattern(name, posix.extname(path));
  const namesIt = (hit: TextHit): boolean =>
    isElsewhere(hit) && asPath.test(hit.text) && !importsNamesake(view, hit, name);
  return (await search.isWritten(name, namesIt)) ? "path" : "none";
}

/** Whether a string is its dotted name, as in a table of backends. It may then be loaded by that, whatever imports it. */
export async function isNamedAsModule(search: UseSearch, file: JudgedFile): Promise<boolean> {
  const separator = file.usage.reflection?.separator;
  const [name = ""] = namesOfFile(file);
  const folders = posix.dirname(file.path).split("/");
  const parent = posix.parse(file.path).name === name ? folders.at(-1) : folders.at(-2);
  if (!separator || !parent) return false;
  const dotted = new RegExp(`["'][\\w.]*\\b${escapeRegExp(parent + separator + name)}["']`);
  return search.isWritten(name, ({ text }) => dotted.test(text));
}

/** Matches a file's name where it stands as a path or a module does, and not as any word. */
function pathPattern(name: string, extension: string): RegExp {
  const word = escapeRegExp(name);
  const quote = "[\"'`]";
  const forms = {
    afterFolder: `[\\w.]/${word}(?![\\w-])`,
    withExtension: `(?<![\\w-])${word}${escapeRegExp(extension)}\\b`,
    afterPackage: `(?:${quote}|[\\s=])(?:\\w+\\.)+${word}\\b[\\w.:]*(?:${quote}|\\s*$)`,
    quoted: `${quote}[@~#$]?${word}[\\w.:]*${quote}`,
    inCommand: `\\b${word}(?::\\w|\\.\\w+\\s*$)|-m ${word}\\b`,
    inSnippet: `\\bfrom (?:\\w+\\.)*${word} import\\b|["';] ?import ${word}\\b`,
  };
  return new RegExp(Object.values(forms).join("|"));
}

/** Whether the line is an import that is known to lead to another file of that name. */
function importsNamesake({ facts, graph }: View, { path, text }: TextHit, name: string): boolean {
  const known = facts.get(path);
  if (!isParsed(known) || known.syntaxErrorLine) return false;
  const isWritten = (specifier: string): boolean =>
    specifier.includes(name) && (text.includes(specifier) || IMPORT.test(text));
  const written = known.imports.filter(isWritten);
  return written.length > 0 && written.every((specifier) => graph.resolve(path, specifier) !== undefined);
}
