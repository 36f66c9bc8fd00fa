/** Small helpers for text, which every part may use. */

/** Shows control characters as text, so that a path or a child's output cannot drive the terminal. Keeps tab and LF. */
export function printable(text: string): string {
  return text.replace(/(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (character) => {
    const code = character.charCodeAt(0).toString(16);
    return code.length > 2 ? `\\u${code}` : `\\x${code.padStart(2, "0")}`;
  });
}

/** The lines of a text, ready to be drawn in a terminal. */
export function displayLines(text: string): string[] {
  return printable(text).replaceAll("\t", "  ").split("\n");
}

export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${count.toLocaleString("en-US")} ${count === 1 ? noun : many}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** The lines of a text as git counts them, without a BOM or line endings. */
export function linesOf(text: string): string[] {
  const lines = text.replace(/^\uFEFF/, "").split(text.includes("\r") ? /\r?\n/ : "\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

/** A regular expression's source that matches this very text. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** Keeps the first `keep` characters, and puts `mark` in place of any others. It never leaves half a character. */
export function truncate(text: string, keep: number, mark = "…"): string {
  return text.length > keep ? text.slice(0, keep).toWellFormed() + mark : text;
}

/** Truncates so that the result, with its ellipsis, has at most `width` characters. */
export function clip(text: string, width: number): string {
  return text.length > width ? truncate(text, width - 1) : text;
}

/** The words of a list that is written as one string, with any white space between them. */
export function words(text: string): Set<string> {
  return new Set(text.trim().split(/\s+/));
}

/** Sorts by code unit. Unlike `localeCompare`, it gives the same order on every machine. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}
