import type { Language } from "../language.ts";
import { rules } from "./rules.ts";
import { tests } from "./tests.ts";

export const typescript: Language = {
  names: ["typescript", "tsx", "javascript", "vue", "svelte"],
  manifests: /^(?:[tj]sconfig.*|package)\.json$/,
  rules,
  tests,
};
