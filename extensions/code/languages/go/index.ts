import { join } from "node:path";
import type { Language } from "../language.ts";
import { packaging } from "./packages.ts";
import { routing } from "./routes/index.ts";
import { rules } from "./rules.ts";
import { tests } from "./tests.ts";
import { usage } from "./usage.ts";

export const go: Language = {
  dialects: [
    {
      language: "go",
      extensions: [".go"],
      grammar: "@vscode/tree-sitter-wasm/wasm/tree-sitter-go.wasm",
      reader: join(import.meta.dirname, "reader.ts"),
    },
  ],
  manifests: /^go\.mod$/,
  packaging,
  routing,
  rules,
  tests,
  usage,
};
