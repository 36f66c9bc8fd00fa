/** Tells the test files that start neither Pi nor cgc, by what their code uses. */
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { PROJECT } from "../../specs/support/sandbox.ts";

const STARTING_MODULES = /\/(support\/(pi|terminal|terminal-test|backends)|driver)\.ts"/;
const STARTING_NAMES = /\b(CGC|runCgc|cgcQuery|functionsIn|spyOnCgc|hideBridge|startWatcher)\b/;
/** Where those names are defined, and the product itself. A mention there starts nothing. */
const NOT_FOLLOWED = /^(specs\/support|extensions)\//;

/** Follows the helpers that the file imports. */
export function startsPiOrCgc(file: string): boolean {
  const reached = new Set([join(PROJECT, file)]);
  for (const path of reached) {
    const code = readFileSync(path, "utf8");
    if (STARTING_MODULES.test(code) || STARTING_NAMES.test(code)) return true;
    for (const [, specifier = ""] of code.matchAll(/from "(\.[^"]+\.ts)"/g)) {
      const target = join(dirname(path), specifier);
      // A test may hold source code as text, with imports of its own.
      if (existsSync(target) && !NOT_FOLLOWED.test(relative(PROJECT, target))) reached.add(target);
    }
  }
  return false;
}
