import { join } from "node:path";
import type { Language } from "../language.ts";
import { packaging } from "./packages.ts";
import { rules } from "./rules.ts";
import { tests } from "./tests.ts";
import { usage } from "./usage.ts";

export const php: Language = {
  dialects: [
    {
      language: "php",
      extensions: [".php", ".phtml", ".php5", ".php7", ".php8"],
      interpreters: ["php"],
      grammar: "@vscode/tree-sitter-wasm/wasm/tree-sitter-php.wasm",
      reader: join(import.meta.dirname, "reader.ts"),
    },
  ],
  packaging,
  rules,
  hooks: /^__/,
  tests,
  usage,
};
