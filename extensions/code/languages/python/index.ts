import type { Language } from "../language.ts";
import { rules } from "./rules.ts";
import { tests } from "./tests.ts";

export const python: Language = {
  names: ["python"],
  hooks: /^__\w+__$/,
  rules,
  tests,
};
