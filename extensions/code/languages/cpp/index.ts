import { join } from "node:path";
import type { Language } from "../language.ts";
import { C_EXTENSIONS, CPP_EXTENSIONS } from "./files.ts";
import { packaging } from "./packages.ts";
import { rules } from "./rules.ts";
import { tests } from "./tests/index.ts";
import { usage } from "./usage.ts";

const reading = {
  grammar: "@vscode/tree-sitter-wasm/wasm/tree-sitter-cpp.wasm",
  reader: join(import.meta.dirname, "reader.ts"),
};

export const cpp: Language = {
  dialects: [
    { language: "c", extensions: C_EXTENSIONS, ...reading },
    { language: "cpp", extensions: CPP_EXTENSIONS, ...reading },
  ],
  packaging,
  rules,
  hooks: /^(?:w?main|w?WinMain|DllMain|LLVMFuzzerTestOneInput|begin|end|~.*|operator\b.*)$/,
  tests,
  usage,
};
