import type { Language } from "../language.ts";
import { rules } from "./rules.ts";
import { tests } from "./tests.ts";

export const java: Language = {
  names: ["java"],
  relatives: ["kotlin", "scala"],
  rules,
  tests,
};
