import { join } from "node:path";
import type { Language } from "../language.ts";
import { rules } from "./rules.ts";
import { tests } from "./tests/index.ts";

export const java: Language = {
  dialects: [
    {
      language: "java",
      extensions: [".java"],
      interpreters: ["java"],
      grammar: "@vscode/tree-sitter-wasm/wasm/tree-sitter-java.wasm",
      reader: join(import.meta.dirname, "reader.ts"),
    },
  ],
  relatives: ["kotlin", "scala"],
  rules,
  tests,
};
