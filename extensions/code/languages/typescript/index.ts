import type { Language } from "../language.ts";
import { dialects } from "./dialects.ts";
import { packaging } from "./packages.ts";
import { routing } from "./routes/index.ts";
import { rules } from "./rules.ts";
import { tests } from "./tests/index.ts";
import { usage } from "./usage.ts";

export const typescript: Language = {
  dialects,
  manifests: /^(?:[tj]sconfig.*|package)\.json$/,
  packaging,
  routing,
  rules,
  tests,
  usage,
};
