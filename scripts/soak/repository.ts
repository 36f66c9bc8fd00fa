/** A small Python project that is edited at random, and whose right answers can be read off its text. */
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { commit, git, type Sandbox, writeFiles } from "../../specs/support/sandbox.ts";
import type { Dice } from "./dice.ts";

export const TARGETS = ["load", "save", "check"];
const MODULES = ["a", "b", "c", "d", "e", "f"].map((name) => `${name}.py`);
const BRANCHES = ["main", "left", "right"];
const CORE = TARGETS.map((name) => `def ${name}():\n    return 1\n`).join("\n");

export class Repository {
  readonly root: string;
  /** The ids of what has been posted to its inbox. */
  readonly posted: string[] = [];
  readonly #dice: Dice;

  constructor(box: Sandbox, name: string, dice: Dice) {
    this.#dice = dice;
    const modules = MODULES.slice(0, 3).map((path) => [path, this.#module()]);
    this.root = box.repo(name, { "core.py": CORE, ...Object.fromEntries(modules) });
    for (const branch of BRANCHES.slice(1)) git(this.root, "branch", branch);
  }

  /** Adds, rewrites or deletes a module. Names are of one length, so many rewrites keep the file's size. */
  edit(): void {
    const path = this.#dice.pick(MODULES);
    if (this.#dice.below(6) === 0) rmSync(join(this.root, path), { force: true });
    else writeFiles(this.root, { [path]: this.#module() });
  }

  switchBranch(): void {
    commit(this.root);
    const current = git(this.root, "branch", "--show-current");
    git(this.root, "switch", "-q", this.#dice.pick(BRANCHES.filter((branch) => branch !== current)));
  }

  /** Sorted `path:line`. */
  callersOf(target: string): string[] {
    return this.#lines().flatMap(({ at, text }) => (text === `    return ${target}()` ? [at] : []));
  }

  functions(): string[] {
    return this.#lines()
      .flatMap(({ text }) => /^def (\w+)/.exec(text)?.[1] ?? [])
      .sort();
  }

  #lines(): { at: string; text: string }[] {
    return readdirSync(this.root)
      .filter((path) => path.endsWith(".py"))
      .flatMap((path) =>
        readFileSync(join(this.root, path), "utf8")
          .split("\n")
          .map((text, index) => ({ at: `${path}:${index + 1}`, text })),
      )
      .sort((a, b) => (a.at < b.at ? -1 : 1));
  }

  #module(): string {
    const functions = Array.from({ length: 1 + this.#dice.below(2) }, () => {
      return `def fn_${100_000 + this.#dice.below(900_000)}():\n    return ${this.#dice.pick(TARGETS)}()\n`;
    });
    return [`from core import ${TARGETS.join(", ")}\n`, ...functions].join("\n");
  }
}
