/** Prints the test files that start neither Pi nor cgc, for `npm run test:quick`. It goes by what their code uses. */
import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

const PROJECT = join(import.meta.dirname, "..");
const SLOW_MODULES = /\/(support\/(pi|terminal|backends)|driver)\.ts"/;
const SLOW_NAMES = /\b(CGC|runCgc|cgcQuery|functionsIn|spyOnCgc|hideBridge|startWatcher)\b/;
/** Where those names are defined, and the product itself. A mention there starts nothing. */
const NOT_FOLLOWED = /^(specs\/support|extensions)\//;

/** Whether this file, or any helper that it imports, starts one. */
function isSlow(file: string): boolean {
  const reached = new Set([file]);
  for (const path of reached) {
    const code = readFileSync(path, "utf8");
    if (SLOW_MODULES.test(code) || SLOW_NAMES.test(code)) return true;
    for (const [, specifier = ""] of code.matchAll(/from "(\.[^"]+\.ts)"/g)) {
      const target = join(dirname(path), specifier);
      // A test may hold source code as text, with imports of its own.
      if (existsSync(target) && !NOT_FOLLOWED.test(relative(PROJECT, target))) reached.add(target);
    }
  }
  return false;
}

const tests = globSync("specs/**/*.test.ts", { cwd: PROJECT }).sort();
for (const file of tests) if (!isSlow(join(PROJECT, file))) console.log(`./${file}`);
