import { join } from "node:path";
import type { Dialect } from "../../read/dialect.ts";

const reader = join(import.meta.dirname, "reader.ts");

export const dialects: Dialect[] = [
  {
    language: "javascript",
    extensions: [".js", ".jsx", ".mjs", ".cjs"],
    interpreters: ["node", "nodejs", "zx"],
    grammar: "@vscode/tree-sitter-wasm/wasm/tree-sitter-javascript.wasm",
    reader,
  },
  {
    language: "typescript",
    extensions: [".ts", ".mts", ".cts"],
    interpreters: ["bun", "deno", "tsx", "ts-node"],
    grammar: "@vscode/tree-sitter-wasm/wasm/tree-sitter-typescript.wasm",
    reader,
  },
  {
    language: "tsx",
    extensions: [".tsx"],
    grammar: "@vscode/tree-sitter-wasm/wasm/tree-sitter-tsx.wasm",
    reader,
  },
  ...["vue", "svelte"].map((language) => ({
    language,
    extensions: [`.${language}`],
    grammar: "@vscode/tree-sitter-wasm/wasm/tree-sitter-typescript.wasm",
    reader: join(import.meta.dirname, "components.ts"),
  })),
];
