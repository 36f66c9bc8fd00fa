import type { Language } from "../language.ts";
import { rules } from "./rules.ts";
import { tests } from "./tests.ts";

export const go: Language = {
  names: ["go"],
  manifests: /^go\.mod$/,
  rules,
  tests,
};
