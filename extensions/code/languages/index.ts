import type { Rules } from "../link/rules.ts";
import type { ParsedFacts } from "../read/facts.ts";
import { go } from "./go/rules.ts";
import { java } from "./java/rules.ts";
import { generic } from "./other/rules.ts";
import { python } from "./python/rules.ts";
import { rust } from "./rust/rules.ts";
import { typescript } from "./typescript/rules.ts";

const OWN_RULES: Record<string, Rules> = {
  go,
  java,
  rust,
  python,
  typescript,
  tsx: typescript,
  javascript: typescript,
  vue: typescript,
  svelte: typescript,
};

const FAMILIES: Record<string, string> = { cpp: "c", kotlin: "java", scala: "java" };

export function rulesFor({ language, coarse }: ParsedFacts): Rules {
  const own = OWN_RULES[language];
  return own && !coarse ? own : generic(own?.family ?? FAMILIES[language] ?? language);
}

/** Whether a file says how imports resolve. */
export function isManifest(path: string): boolean {
  return /(^|\/)([tj]sconfig[^/]*\.json|package\.json|go\.mod|Cargo\.toml)$/.test(path);
}
