/** What the conventions of several languages have in common. */
import type { Definition } from "../link/model.ts";
import type { LineSpan, SourceWithDefinitions } from "./model.ts";

/** The hooks of a base that calls no method of its subtypes. */
export const NO_HOOKS = /$^/;

/** A pattern for one whole name, from alternatives between spaces. Each may be a pattern itself. */
export function anyOf(names: string): RegExp {
  return new RegExp(`^(?:${names.trim().split(/\s+/).join("|")})$`);
}

/** A pattern for a path that ends in one of these alternatives, at the start of a folder's or a file's name. */
export function pathsLike(...endings: RegExp[]): RegExp {
  return new RegExp(`(?:^|/)(?:${endings.map(({ source }) => source).join("|")})`);
}

/** The first group of each match. */
export function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].flatMap(([, captured]) => captured ?? []);
}

/** The last part of each `@a.b`. */
export function namesAfterAt(heading: string): string[] {
  return captures(heading, /@(?:\w+[.:])*(\w+)/g);
}

/** Whether one of these words stands before its name. */
export function hasModifier({ signature, name }: Definition, ...modifiers: string[]): boolean {
  const words = signature.split(/[^\w$]+/);
  const at = words.lastIndexOf(name);
  return words.slice(0, at < 0 ? undefined : at).some((word) => modifiers.includes(word));
}

const TYPE_KINDS: ReadonlySet<string> = new Set(["class", "interface", "struct", "trait", "enum"]);

export function isTypeKind({ kind }: Definition): boolean {
  return TYPE_KINDS.has(kind);
}

export function sourceOf({ startLine, endLine }: Definition, file: SourceWithDefinitions): string {
  return file.lines.slice(startLine - 1, endLine).join("\n");
}

/** The lines of a match in a file's text. */
export function spanOf({ index, 0: matched }: RegExpExecArray, file: SourceWithDefinitions): LineSpan {
  const first = file.text.slice(0, index).split("\n").length;
  return [first, first + matched.split("\n").length - 1];
}

export function snakeCase(name: string): string {
  return name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_").toLowerCase();
}

export function pascalCase(name: string): string {
  return name.replace(/(?:^|[-_. ]+)(\w)/g, (_, letter: string) => letter.toUpperCase());
}
