import type { Language } from "../language.ts";
import { rules } from "./rules.ts";
import { tests } from "./tests.ts";

export const rust: Language = {
  names: ["rust"],
  manifests: /^Cargo\.toml$/,
  rules,
  tests,
};
