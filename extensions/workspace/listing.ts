/** Walks a workspace as cgc does. A folder that has not changed since the last walk is not read again. */
import { type Dirent, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname } from "node:path";
import type { Pace } from "./pace.ts";
import type { FileRules } from "./rules.ts";
import { stampOf, statOf } from "./stamp.ts";

interface ListedFolder {
  stamp: string | undefined;
  files: string[];
  folders: string[];
}

export class TooManyFiles extends Error {
  override readonly name = "TooManyFiles";

  constructor(limit: number) {
    super(`it has more than ${limit.toLocaleString("en-US")} files (lifecycle.maxFiles)`);
  }
}

/** Why a folder is too broad to be a project, if it is. */
export function whyTooBroad(root: string): string | undefined {
  if (dirname(root) === root) return "it is a filesystem root";
  const [here, home] = [statOf(root), statOf(homedir())];
  return here && here.ino === home?.ino && here.dev === home.dev ? "it is your home folder" : undefined;
}

export class Lister {
  readonly #root: string;
  #rulesKey = "";
  #folders = new Map<string, ListedFolder>();

  constructor(root: string) {
    this.#root = root;
  }

  /** Links are among the files: cgc follows those to files, and none to folders. Throws `TooManyFiles` past `limit`. */
  async list(rules: FileRules, limit: number, pace: Pace): Promise<string[]> {
    const known = rules.key === this.#rulesKey ? this.#folders : new Map<string, ListedFolder>();
    const seen = new Map<string, ListedFolder>();
    const paths: string[] = [];
    const waiting = [""];
    for (const path of waiting) {
      if (pace.due()) await pace.rest();
      const stats = statOf(`${this.#root}/${path}`);
      const stamp = stats && stampOf(stats);
      const before = known.get(path);
      const folder = stamp && before?.stamp === stamp ? before : { stamp, ...this.#read(path, rules) };
      seen.set(path, folder);
      for (const file of folder.files) paths.push(file);
      for (const child of folder.folders) waiting.push(child);
      if (paths.length > limit) throw new TooManyFiles(limit);
    }
    this.#rulesKey = rules.key;
    this.#folders = seen;
    return paths;
  }

  #read(parent: string, rules: FileRules): Omit<ListedFolder, "stamp"> {
    const folder: Omit<ListedFolder, "stamp"> = { files: [], folders: [] };
    for (const entry of this.#entries(parent)) {
      const path = parent ? `${parent}/${entry.name}` : entry.name;
      if (entry.isDirectory()) {
        if (rules.entersFolder(path, entry.name)) folder.folders.push(path);
      } else if (rules.keepsFile(path, entry.name)) folder.files.push(path);
    }
    return folder;
  }

  #entries(path: string): Dirent[] {
    try {
      return readdirSync(`${this.#root}/${path}`, { withFileTypes: true });
    } catch (error) {
      // cgc skips a folder that it cannot read. An unreadable root, though, would look like a deletion of everything.
      if (path === "") throw error;
      return [];
    }
  }
}
