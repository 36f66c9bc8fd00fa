/** The two repositories of the growth soak: a large one that is never touched, and a small one that is never still. */
import { rmSync } from "node:fs";
import { join } from "node:path";
import { type Files, writeFiles } from "../../../specs/support/sandbox.ts";
import type { Dice } from "../dice.ts";

const FUNCTIONS_PER_FILE = 50;
const FUNCTION_BYTES = 850;
const MODULES = ["a", "b", "c", "d", "e", "f"];

/** Python with about this much source in its functions. No two of them, and no two calls, have the same text. */
export function library(megabytes: number): Files {
  const fileCount = Math.ceil((megabytes * 1e6) / (FUNCTIONS_PER_FILE * FUNCTION_BYTES));
  const definition = (file: number, index: number): string => {
    const name = `lib_${file}_${index}`;
    const text = `${name} `.repeat(FUNCTION_BYTES / (name.length + 1));
    return `def ${name}(value):\n    note = "${text}"\n    return lib_${file}_0(value, "${name}")\n`;
  };
  const module = (file: number): string =>
    Array.from({ length: FUNCTIONS_PER_FILE }, (_, index) => definition(file, index)).join("\n");
  return Object.fromEntries(Array.from({ length: fileCount }, (_, file) => [`lib_${file}.py`, module(file)]));
}

export class Application {
  readonly #root: string;
  readonly #dice: Dice;
  #core = { blankLines: 0, result: 0, helper: 0 };

  constructor(root: string, dice: Dice) {
    this.#root = root;
    this.#dice = dice;
    this.#writeCore();
    for (const name of MODULES.slice(0, 3)) this.#writeModule(name);
  }

  /** A changed body, a rename, a shift of lines, a rewritten or added file, or a deleted one. */
  edit(): void {
    const kind = this.#dice.pick(["body", "rename", "shift", "file", "file", "deletion"] as const);
    const module = this.#dice.pick(MODULES);
    if (kind === "file") this.#writeModule(module);
    if (kind === "deletion") rmSync(join(this.#root, `${module}.py`), { force: true });
    if (kind === "body") this.#core.result++;
    if (kind === "rename") this.#core.helper++;
    if (kind === "shift") this.#core.blankLines = (this.#core.blankLines + 1 + this.#dice.below(6)) % 8;
    this.#writeCore();
  }

  /** `anchor` always exists, for the library to have an edge to. Its two namesakes take each other's lines in a shift. */
  #writeCore(): void {
    const { blankLines, result, helper } = this.#core;
    const anchors = ["Left", "Right"].map(
      (name) => `class ${name}:\n    def anchor(self):\n        return ${result}\n`,
    );
    const functions = `def helper_${helper}(x):\n    return x\n\ndef serve(x):\n    return helper_${helper}(x)\n`;
    writeFiles(this.#root, { "core.py": `import os\n${"\n".repeat(blankLines)}${anchors.join("")}${functions}` });
  }

  #writeModule(name: string): void {
    const functions = Array.from({ length: 1 + this.#dice.below(4) }, () => {
      const number = this.#dice.below(1e6);
      return `def fn_${number}(x):\n    Right().anchor()\n    return serve("argument ${number}")\n`;
    });
    writeFiles(this.#root, { [`${name}.py`]: ["from core import Right, serve\n", ...functions].join("\n") });
  }
}
