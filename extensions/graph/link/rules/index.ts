import type { ParsedFacts } from "../../../cgc/facts.ts";
import { generic } from "./generic.ts";
import { go } from "./go.ts";
import { java } from "./java.ts";
import { python } from "./python.ts";
import type { Rules } from "./rules.ts";
import { rust } from "./rust.ts";
import { typescript } from "./typescript.ts";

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
