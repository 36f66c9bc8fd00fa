import { join } from "node:path";
import type { Language } from "../language.ts";
import { packaging } from "./packages.ts";
import { routing } from "./routes/index.ts";
import { rules } from "./rules.ts";
import { tests } from "./tests/index.ts";
import { usage } from "./usage.ts";

export const python: Language = {
  dialects: [
    {
      language: "python",
      extensions: [".py", ".pyi", ".pyw"],
      interpreters: ["python", "pypy", "uv"],
      grammar: "@vscode/tree-sitter-wasm/wasm/tree-sitter-python.wasm",
      reader: join(import.meta.dirname, "reader.ts"),
    },
  ],
  hooks: /^__\w+__$/,
  packaging,
  routing,
  rules,
  tests,
  usage,
};
