import { join } from "node:path";
import type { Dialect } from "../../read/dialect.ts";
import { ANGULAR_TEMPLATE } from "./templates/protocol.ts";

const reader = join(import.meta.dirname, "reader.ts");

export const dialects: Dialect[] = [
  // First, so that it gets a script that is run by `node --import tsx`.
  {
    language: "typescript",
    extensions: [".ts", ".mts", ".cts"],
    interpreters: ["bun", "deno", "tsx", "ts-node"],
    grammar: "@vscode/tree-sitter-wasm/wasm/tree-sitter-typescript.wasm",
    reader,
  },
  {
    language: "javascript",
    extensions: [".js", ".jsx", ".mjs", ".cjs"],
    interpreters: ["node", "nodejs", "zx"],
    grammar: "@vscode/tree-sitter-wasm/wasm/tree-sitter-javascript.wasm",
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
    reader: join(import.meta.dirname, "templates", language, "reader.ts"),
  })),
  // An HTML file is one only while a component names it.
  {
    language: ANGULAR_TEMPLATE,
    extensions: [],
    grammar: "@vscode/tree-sitter-wasm/wasm/tree-sitter-typescript.wasm",
    reader: join(import.meta.dirname, "templates", "angular", "reader.ts"),
  },
];
