import { join } from "node:path";
import type { Language } from "../language.ts";
import { MANIFESTS } from "./linking/projects.ts";
import { packaging } from "./packages.ts";
import { rules } from "./rules.ts";
import { tests } from "./tests/index.ts";
import { usage } from "./usage.ts";

export const csharp: Language = {
  dialects: [
    {
      language: "c_sharp",
      extensions: [".cs", ".csx"],
      interpreters: ["dotnet-script"],
      grammar: "@vscode/tree-sitter-wasm/wasm/tree-sitter-c-sharp.wasm",
      reader: join(import.meta.dirname, "reader.ts"),
    },
  ],
  packaging,
  rules,
  manifests: MANIFESTS,
  hooks: /^(?:(?:Main|Deconstruct|Dispose(?:Async)?|Get(?:Async)?Enumerator|GetAwaiter|this\[\])$|operator |static |~)/,
  tests,
  usage,
};
