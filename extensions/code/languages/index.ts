/** The languages that have a folder here. A new one is added to this list. */
import { posix } from "node:path";
import type { Definition } from "../link/model.ts";
import type { Rules } from "../link/rules.ts";
import type { Dialect } from "../read/dialect.ts";
import type { ParsedFacts } from "../read/facts.ts";
import { cpp } from "./cpp/index.ts";
import { csharp } from "./csharp/index.ts";
import { go } from "./go/index.ts";
import { java } from "./java/index.ts";
import { kotlin } from "./kotlin/index.ts";
import type { Language } from "./language.ts";
import { rulesOfOther } from "./other/rules.ts";
import { php } from "./php/index.ts";
import { python } from "./python/index.ts";
import { ruby } from "./ruby/index.ts";
import { rust } from "./rust/index.ts";
import { typescript } from "./typescript/index.ts";

export const LANGUAGES: readonly Language[] = [cpp, csharp, go, java, kotlin, php, python, ruby, rust, typescript];

export const DIALECTS: Dialect[] = LANGUAGES.flatMap(({ dialects }) => dialects);

/** Undefined for a language that has no folder here. */
export function languageOf({ language }: Pick<ParsedFacts, "language">): Language | undefined {
  return LANGUAGES.find(({ dialects }) => dialects.some((each) => each.language === language));
}

export function rulesFor({ language, coarse }: Pick<ParsedFacts, "language" | "coarse">): Rules {
  const own = languageOf({ language });
  if (own && !coarse) return own.rules;
  const related = own ?? LANGUAGES.find(({ relatives }) => relatives?.includes(language));
  return rulesOfOther(related?.rules.family ?? language);
}

/** The languages that can call each other. Undefined for a page, which may be a template of any. */
export function familyOf(language: string): string | undefined {
  return language === "html" ? undefined : rulesFor({ language }).family;
}

/** Whether a file says how imports resolve. */
export function isManifest(path: string): boolean {
  const name = posix.basename(path);
  return LANGUAGES.some(({ manifests }) => manifests?.test(name));
}

/** Whether the language itself calls this definition, so that a search for its name finds no use of it. */
export function isHook({ name, path }: Definition): boolean {
  return LANGUAGES.some(({ hooks, tests }) => tests.sources.test(path) && hooks?.test(name));
}
