/** Copies of cgc and of its grammar package that a test may damage. They go on the sandbox's PYTHONPATH. */
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { PACKAGES } from "../cgc-install/installers.ts";
import type { Sandbox } from "../support/sandbox.ts";

export const WRITER = "tools/indexing/persistence/writer.py";
export const RESOLVER = "tools/indexing/resolution/calls.py";
export const PIPELINE = "tools/indexing/pipeline.py";

export type Mutation = [file: string, from: string | RegExp, to: string];

function putFirstOnPath(box: Sandbox, name: string): string {
  const folder = box.folder(name);
  box.env.PYTHONPATH = [folder, box.env.PYTHONPATH].join(delimiter);
  return folder;
}

export class CgcCopy {
  readonly #folder: string;
  readonly #originals = new Map<string, string>();

  constructor(box: Sandbox) {
    this.#folder = join(putFirstOnPath(box, "cgc-copy"), "codegraphcontext");
    // With their times kept, the compiled files stay valid.
    cpSync(join(PACKAGES, "codegraphcontext"), this.#folder, { recursive: true, preserveTimestamps: true });
  }

  /** Undoes the last mutations, and makes these. Each must change something. */
  mutate(...mutations: Mutation[]): void {
    for (const [path, text] of this.#originals) writeFileSync(path, text);
    this.#originals.clear();
    for (const [file, from, to] of mutations) {
      const path = join(this.#folder, file);
      const text = readFileSync(path, "utf8");
      const mutated = text.replaceAll(from, to);
      if (mutated === text) throw new Error(`${file} has no ${from}`);
      if (!this.#originals.has(path)) this.#originals.set(path, text);
      writeFileSync(path, mutated);
    }
  }
}

export class GrammarsCopy {
  readonly #real = join(PACKAGES, "tree_sitter_language_pack");
  readonly #folder: string;

  constructor(box: Sandbox) {
    this.#folder = join(putFirstOnPath(box, "grammars-copy"), "tree_sitter_language_pack");
    mkdirSync(join(this.#folder, "bindings"), { recursive: true });
    cpSync(join(this.#real, "__init__.py"), join(this.#folder, "__init__.py"));
    for (const name of readdirSync(join(this.#real, "bindings"))) {
      if (name.endsWith(".so")) symlinkSync(join(this.#real, "bindings", name), join(this.#folder, "bindings", name));
    }
  }

  remove(language: string): void {
    rmSync(join(this.#folder, bindingOf(language)));
  }

  putBack(language: string): void {
    symlinkSync(join(this.#real, bindingOf(language)), join(this.#folder, bindingOf(language)));
  }

  /** As a release of the package that never had this language. */
  unlist(language: string): void {
    this.remove(language);
    const list = join(this.#folder, "__init__.py");
    writeFileSync(list, readFileSync(list, "utf8").replace(`"${language}",`, ""));
  }
}

function bindingOf(language: string): string {
  return join("bindings", `${language}.abi3.so`);
}
