/** Reads a patch that has no context lines and no renames. */

const HEADER = "diff --git ";

export interface Hunk {
  /** The first line that it takes in the old and in the new text, or else the line that it stands before. */
  oldLine: number;
  newLine: number;
  removed: string[];
  added: string[];
}

export interface FilePatch {
  hunks: Hunk[];
  /** Git gave no lines, because of the file's bytes or its attributes. */
  isBinary: boolean;
  isSubmodule: boolean;
  hasNewMode: boolean;
  isNew: boolean;
  isDeleted: boolean;
}

export function readPatch(patch: string): Map<string, FilePatch> {
  const files = new Map<string, FilePatch>();
  let file: FilePatch | undefined;
  for (const line of patch.split("\n")) {
    if (line.startsWith(HEADER)) {
      file = { hunks: [], isBinary: false, isSubmodule: false, hasNewMode: false, isNew: false, isDeleted: false };
      files.set(pathIn(line), file);
    } else if (file) readLine(line, file);
  }
  return files;
}

function readLine(line: string, file: FilePatch): void {
  const hunk = file.hunks.at(-1);
  const header = /^@@ -(\d+)(,0\b)?\S* \+(\d+)(,0\b)?/.exec(line);
  if (header) {
    const [, oldStart, oldIsEmpty, newStart, newIsEmpty] = header;
    // Git numbers an empty side by the line before it.
    const oldLine = Number(oldStart) + (oldIsEmpty ? 1 : 0);
    const newLine = Number(newStart) + (newIsEmpty ? 1 : 0);
    file.hunks.push({ oldLine, newLine, removed: [], added: [] });
  } else if (!hunk) {
    file.isBinary ||= line.startsWith("Binary files ");
    file.isSubmodule ||= /^(?:index \S+|\w+ file mode) 160000$/.test(line);
    file.hasNewMode ||= line.startsWith("new mode ");
    file.isNew ||= line.startsWith("new file mode ");
    file.isDeleted ||= line.startsWith("deleted file mode ");
  } else if (line.startsWith("-")) hunk.removed.push(line.slice(1));
  else if (line.startsWith("+")) hunk.added.push(line.slice(1));
}

/**
 * The path in a file's header. With no renames a header names one path twice, in quotes if it has a quote or a control
 * character.
 */
function pathIn(header: string): string {
  const twice = header.slice(HEADER.length);
  const name = twice.slice(0, (twice.length - 1) / 2);
  if (!name.startsWith('"')) return name.slice(2);
  const escapes: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };
  return name.slice(3, -1).replace(/\\(\d{3}|.)/g, (_, code: string) => {
    return code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (escapes[code] ?? code);
  });
}

/** The file as it was, which saves asking git for each file in turn. */
export function undo(lines: string[], hunks: Hunk[]): string {
  let next = 0;
  const pieces = hunks.flatMap(({ newLine, removed, added }) => {
    const kept = lines.slice(next, newLine - 1);
    next = newLine - 1 + added.length;
    return [kept, removed];
  });
  return [...pieces.flat(), ...lines.slice(next)].join("\n");
}
