import { join } from "node:path";
import type { Language } from "../language.ts";
import { packaging } from "./packages.ts";
import { rules } from "./rules.ts";
import { tests } from "./tests.ts";
import { usage } from "./usage.ts";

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
  packaging,
  rules,
  // The methods of the standard traits, which `into()`, `?`, `parse()`, formatting, loops and operators call.
  hooks:
    /^(?:fmt|drop|(?:try_)?from|from_(?:str|iter)|deref(?:_mut)?|index(?:_mut)?|into_iter|eq|(?:partial_)?cmp|hash|(?:add|sub|mul|div|rem)_assign)$/,
  tests,
  usage,
};
