import { join } from "node:path";
import type { Language } from "../language.ts";
import { rules } from "./rules.ts";
import { tests } from "./tests.ts";

export const rust: Language = {
  dialects: [
    {
      language: "rust",
      extensions: [".rs"],
      grammar: "@vscode/tree-sitter-wasm/wasm/tree-sitter-rust.wasm",
      reader: join(import.meta.dirname, "reader.ts"),
    },
  ],
  manifests: /^Cargo\.toml$/,
  rules,
  tests,
};
