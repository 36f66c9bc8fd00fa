/** A file as it is now in the working tree. */
import { lstat, readFile, readlink } from "node:fs/promises";
import { join } from "node:path";
import { codeOf, linesOf } from "../text.ts";
import type { Worktree } from "./worktree.ts";

export const MAX_FILE_BYTES = 5 * 1024 * 1024;
/** Git looks this far for a NUL to decide that a file is binary. */
const BINARY_CHECK_LENGTH = 8000;

export type FileContent = { kind: "text"; lines: string[] } | { kind: "no-file" | "binary" | "too-large" };

export function contentOf(text: string): FileContent {
  const isBinary = text.slice(0, BINARY_CHECK_LENGTH).includes("\0");
  return isBinary ? { kind: "binary" } : { kind: "text", lines: linesOf(text) };
}

/** The file is read without git, which would pass it through the filters that the repository names. */
export async function readWorkingFile({ top }: Worktree, path: string): Promise<FileContent> {
  const file = join(top, path);
  const stat = await lstat(file).catch((error) => {
    const isMissing = codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR";
    if (!isMissing) throw error;
  });
  // Git stores a link as the path that it points to.
  if (stat?.isSymbolicLink()) return contentOf(await readlink(file));
  if (!stat?.isFile()) return { kind: "no-file" };
  if (stat.size > MAX_FILE_BYTES) return { kind: "too-large" };
  return contentOf(await readFile(file, "utf8"));
}
