/**
 * Runs one suite of tests: `node scripts/test.ts <main|slow|quick> [option of bun test...]`.
 * Given files or folders, it runs those instead, whichever suite they belong to.
 */
import { spawnSync } from "node:child_process";
import { globSync } from "node:fs";
import { join, matchesGlob, resolve } from "node:path";
import { PROJECT } from "../specs/support/sandbox.ts";
import { startsPiOrCgc } from "./test/quick.ts";

const SLOW = [
  // The sync, on every backend.
  "specs/bridge/**",
  "specs/cgc-bridge/**",
  "specs/cgc-backends/**",
  // Kills, damaged state and the soak.
  "specs/cgc-resilience/**",
  "specs/cgc-request-trace/stopping.test.ts",
  // Installing from the registries.
  "specs/cgc-install/{package,releases}.test.ts",
];
const BUN_TEST = ["test", "--parallel=3", "--timings=specs/timings.json", "--timeout=600000"];

interface Suite {
  includes(file: string): boolean;
  /** Says how to run the other files. */
  others: string;
}

const isSlow = (file: string): boolean => SLOW.some((pattern) => matchesGlob(file, pattern));

const SUITES: Record<string, Suite> = {
  main: {
    includes: (file) => !isSlow(file),
    others: "`npm run test:slow` runs the backend, kill, soak and installation suites",
  },
  slow: { includes: isSlow, others: "`npm test` runs them" },
  quick: { includes: (file) => !startsPiOrCgc(file), others: "they start Pi or cgc" },
};

function filesOf(suite: Suite): string[] {
  const all = globSync("specs/**/*.test.ts", { cwd: PROJECT }).sort();
  const included = all.filter(suite.includes);
  console.warn(`Left out: ${all.length - included.length} of ${all.length} test files; ${suite.others}.`);
  return included.map((file) => `./${file}`);
}

/** It need not exist: Bun then says that nothing matches. */
function namesTests(option: string): boolean {
  return resolve(PROJECT, option).startsWith(join(PROJECT, "specs"));
}

const [name = "", ...options] = process.argv.slice(2);
const suite = SUITES[name];
if (!suite) throw new Error(`Name a suite: ${Object.keys(SUITES).join(", ")}.`);

const files = options.some(namesTests) ? [] : filesOf(suite);
const { status, error } = spawnSync("bun", [...BUN_TEST, ...options, ...files], { cwd: PROJECT, stdio: "inherit" });
if (error) throw error;
process.exitCode = status ?? 1;
