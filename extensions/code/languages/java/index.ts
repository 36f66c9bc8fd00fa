import { join } from "node:path";
import { packaging } from "../jvm/packaging.ts";
import { routing } from "../jvm/routes/index.ts";
import { RESOURCES } from "../jvm/routes/resources.ts";
import { tests } from "../jvm/tests/index.ts";
import type { Language } from "../language.ts";
import { rules } from "./rules.ts";
import { usage } from "./usage.ts";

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
  relatives: ["scala"],
  manifests: RESOURCES,
  packaging,
  routing,
  rules,
  tests,
  usage,
};
