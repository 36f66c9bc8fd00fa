/** A project's scripts and settings, as they are on disk. Paths count from the root, which is ".". */

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { realPathWithin } from "../../workspace/paths.ts";
import { Memo } from "../link/memo.ts";
import { foldersAround } from "../link/workspace.ts";
import { MAX_FILE_BYTES } from "../read/job.ts";

/** It remembers what it has seen, so it must not outlive one answer. */
export class ProjectFiles {
  readonly memo = new Memo();
  readonly #root: string;

  constructor(root: string) {
    this.#root = root;
  }

  /** What a folder holds, ignored or not: a lock file or an environment counts even if git does not see it. */
  names(folder: string): string[] {
    return this.memo.get("names", folder, () => {
      try {
        return readdirSync(join(this.#root, folder)).sort();
      } catch {
        return [];
      }
    });
  }

  has(...parts: string[]): boolean {
    const { dir, base } = posix.parse(posix.join(...parts));
    return this.names(dir || ".").includes(base);
  }

  /** With no BOM and with LF. Empty for what is missing, too large, or outside the root. */
  read(...parts: string[]): string {
    const path = posix.join(...parts);
    return this.memo.get("text", path, () => (this.has(path) ? this.#text(path) : ""));
  }

  /** The nearest folder around a file that holds one of these names. */
  nearest(path: string, ...names: string[]): string | undefined {
    return foldersAround(path).find((folder) => names.some((name) => this.names(folder).includes(name)));
  }

  #text(path: string): string {
    try {
      const file = realPathWithin(this.#root, path);
      if (!file) return "";
      const stats = statSync(file);
      if (!stats.isFile() || stats.size > MAX_FILE_BYTES) return "";
      return new TextDecoder().decode(readFileSync(file)).replaceAll("\r\n", "\n");
    } catch {
      return "";
    }
  }
}

export function isWithin(folder: string, path: string): boolean {
  return folder === "." || path === folder || path.startsWith(`${folder}/`);
}

/** Like `posix.join`, with no final slash. */
export function joinPath(...parts: string[]): string {
  return posix.join(...parts).replace(/(?<=.)\/$/, "");
}

/** Like `posix.relative`, which would ask for the process's folder. */
export function relativePath(folder: string, path: string): string {
  return posix.relative(`/${folder}`, `/${path}`) || ".";
}
