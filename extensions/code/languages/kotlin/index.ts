import { join } from "node:path";
import { packaging } from "../jvm/packaging.ts";
import { routing } from "../jvm/routes/index.ts";
import { tests } from "../jvm/tests/index.ts";
import type { Language } from "../language.ts";
import { rules } from "./rules.ts";
import { usage } from "./usage.ts";

/** Cached facts are keyed by a hash of our source text. This line makes that key change when the grammar does. */
export const GRAMMAR_SHA256 = "7009d69453bc8735e438b2818a633efb21c88f99782769abba60dffedfab73f7";

export const kotlin: Language = {
  dialects: [
    {
      language: "kotlin",
      extensions: [".kt", ".kts"],
      interpreters: ["kotlin", "kscript"],
      grammar: join(import.meta.dirname, "grammar/tree-sitter-kotlin.wasm"),
      reader: join(import.meta.dirname, "reader.ts"),
    },
  ],
  packaging,
  routing,
  rules,
  hooks:
    /^(?:main|invoke|[gs]etValue|provideDelegate|component\d+|compareTo|range(?:To|Until)|unary\w+|(?:plus|minus|times|div|rem)(?:Assign)?)$/,
  tests,
  usage,
};
