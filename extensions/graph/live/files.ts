/** The files that answers may come from: cgc's and a few more kinds of text, without second copies or outsiders. */

import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Project } from "../../parse/project.ts";
import { pathWithin } from "../../workspace/paths.ts";
import { type Discovery, type FileRules, readRules } from "../../workspace/rules.ts";
import { type Hashes, Scanner, type Snapshot } from "../../workspace/scanner.ts";
import { statOf } from "../../workspace/stamp.ts";

/** Code that cgc cannot parse. It is searched for words, so that a name defined or called there is not called absent. */
export const UNPARSED_CODE: ReadonlySet<string> = new Set(
  ".astro .bash .cc .clj .cljs .coffee .cr .cu .cxx .d .elm .erl .f90 .fs .groovy .jl .m .ml .mm .nim .pas .pyi .pyx .r .R .rkt .sql .v .vb .zig .zsh".split(
    " ",
  ),
);
const OTHER_TEXT =
  ".conf .erb .gradle .graphql .hbs .j2 .jinja .jsonc .kts .mdx .mod .properties .proto .rst .tf .work .xml".split(" ");

/** A submodule also has a `.git` file, but only a worktree shares the objects of another checkout. */
export function isLinkedWorktree(folder: string): boolean {
  const pointer = join(folder, ".git");
  if (!statOf(pointer)?.isFile()) return false;
  const gitDir = resolve(folder, readFileSync(pointer, "utf8").replace("gitdir:", "").trim());
  return existsSync(join(gitDir, "commondir")) || (!existsSync(gitDir) && /[/\\]worktrees[/\\]/.test(gitDir));
}

export function rulesFor(root: string, discovery: Discovery): FileRules {
  const rules = readRules(root, {
    ...discovery,
    genericExtensions: [...discovery.genericExtensions, ...UNPARSED_CODE, ...OTHER_TEXT],
    // A hit would show the model a line of secrets that it did not ask to read.
    genericNames: discovery.genericNames.filter((name) => name !== ".env"),
  });
  return {
    ...rules,
    entersFolder: (path, name) => rules.entersFolder(path, name) && !isLinkedWorktree(join(root, path)),
  };
}

export class Files {
  readonly #project: Project;
  readonly #scanner: Scanner;
  #last: { all: Hashes; leftOut: string; kept: Hashes } | undefined;

  constructor(project: Project) {
    this.#project = project;
    this.#scanner = new Scanner(project.root, join(project.folder, "graph-files.json"));
  }

  /** The very same map as last time if nothing has changed. Throws `TooManyFiles`. */
  async scan(discovery: Discovery, signal: AbortSignal): Promise<Hashes> {
    const { root, host } = this.#project;
    const snapshot = await this.#scanner.scan(rulesFor(root, discovery), host.config.lifecycle.maxFiles, signal);
    const { files: all, links, nested } = snapshot;
    // The rules miss a folder that became a worktree after its parent was listed.
    const worktrees = nested.filter((folder) => isLinkedWorktree(join(root, folder))).map((folder) => `${folder}/`);
    const unwanted = new Set([...links].filter((link) => this.#isUnwantedLink(link, snapshot)));
    const leftOut = [...worktrees, ...unwanted].join("\0");
    if (leftOut === "") return all;
    if (this.#last?.all !== all || this.#last.leftOut !== leftOut) {
      const wanted = (path: string): boolean => !unwanted.has(path) && !worktrees.some((it) => path.startsWith(it));
      this.#last = { all, leftOut, kept: new Map([...all].filter(([path]) => wanted(path))) };
    }
    return this.#last.kept;
  }

  save(): Promise<void> {
    return this.#scanner.save();
  }

  /** It leaves the workspace, or repeats a file that is listed under its own name. */
  #isUnwantedLink(link: string, { files }: Snapshot): boolean {
    const { root } = this.#project;
    const target = pathWithin(root, realPathOf(join(root, link)));
    return target === undefined || files.has(target);
  }
}

/** The path itself where it does not exist. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}
