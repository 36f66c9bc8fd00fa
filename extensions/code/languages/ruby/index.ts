import { join } from "node:path";
import { words } from "../../../text.ts";
import type { Language } from "../language.ts";
import { packaging } from "./packages.ts";
import { rules } from "./rules.ts";
import { tests } from "./tests.ts";
import { usage } from "./usage.ts";

const FILE_NAMES = `rakefile gemfile guardfile capfile thorfile vagrantfile berksfile brewfile dangerfile fastfile appfile
  podfile puppetfile steepfile appraisals .irbrc .pryrc .simplecov`;

export const ruby: Language = {
  dialects: [
    {
      language: "ruby",
      extensions: [".rb", ".rake", ".gemspec", ".ru", ".jbuilder", ".builder", ".rabl", ".thor", ".podspec", ".rbw"],
      fileNames: [...words(FILE_NAMES)],
      interpreters: ["ruby", "jruby", "truffleruby"],
      grammar: "@vscode/tree-sitter-wasm/wasm/tree-sitter-ruby.wasm",
      reader: join(import.meta.dirname, "reader.ts"),
    },
  ],
  hooks:
    /^(?:[^\p{L}_@].*|initialize(?:_copy|_dup|_clone)?|(?:method|const)_missing|respond_to_missing\?|included|extended|prepended|inherited|to_(?:s|str|ary|hash|proc)|each|hash|eql\?|inspect|coerce)$/u,
  packaging,
  rules,
  tests,
  usage,
};
