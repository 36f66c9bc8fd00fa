/** Makes seeded functions of click throw, and compares the test files that fail with those that `graph_impact` ranks. */
import { execFileSync, spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { git, PYTHON, Sandbox } from "../../specs/support/sandbox.ts";
import { cached } from "../corpora.ts";
import type { Figure } from "../suite.ts";
import { ask, checkOut, openPi } from "./workbench.ts";

const FUNCTIONS = 10;
const PYTEST = "pytest==8.4.2";

export async function* rankedTests(): AsyncIterable<Figure> {
  const box = new Sandbox();
  try {
    const repo = checkOut(box, "click");
    const { failing: broken, all } = runTests(box, repo, []);
    const pi = await openPi(box, repo);
    const rounds: { name: string; failed: string[]; ranked: string[] }[] = [];
    // A function that no test runs, such as one for Windows, measures nothing, so the next is drawn.
    for (let draw = 0; rounds.length < FUNCTIONS; draw++) {
      git(repo, "checkout", "-q", ".");
      const args = [join(import.meta.dirname, "sabotage.py"), join(repo, "src"), String(draw)];
      const name = execFileSync(PYTHON, args, { encoding: "utf8" }).trim();
      const { failing } = runTests(box, repo, broken);
      const failed = [...new Set(failing.map(fileOf))];
      if (failed.length === 0) continue;
      const { text } = await ask(pi, "graph_impact", {});
      const commands = text.split("\n").filter((line) => line.startsWith("  $ "));
      rounds.push({ name, failed, ranked: commands.join().match(/tests\/\S+\.py/g) ?? [] });
    }

    const total = rounds.flatMap(({ failed }) => failed).length;
    const share = (name: string, top: (ranked: string[], failed: string[]) => string[]): Figure => {
      const held = rounds.flatMap(({ failed, ranked }) =>
        failed.filter((it) => top(ranked, failed).includes(it)),
      ).length;
      return { name: `click: ${name}`, value: (100 * held) / total, unit: "%", basis: `${held} of ${total}` };
    };
    const listed = rounds.flatMap(({ ranked }) => ranked).length / FUNCTIONS;
    const whole = share("failing test files that are ranked", (ranked) => ranked);
    yield { ...whole, atLeast: 95, basis: `${whole.basis}; ${listed} of ${all} files are ranked on average` };
    // Naming every file would meet the target, so the order is measured too.
    yield share("failing test files in the first 10", (ranked) => ranked.slice(0, 10));
    yield share("failing test files in the first k, where k fail", (ranked, failed) => ranked.slice(0, failed.length));
  } finally {
    await box.close();
  }
}

const fileOf = (test: string): string => test.split("::")[0] ?? test;

/** The tests that fail besides those that are `broken` anyway, and the number of test files. */
function runTests(box: Sandbox, repo: string, broken: string[]): { failing: string[]; all: number } {
  const pytest = cached(`tools/${PYTEST}`, (scratch) => {
    execFileSync(PYTHON, ["-m", "pip", "install", "-q", "--target", join(scratch, "site"), PYTEST]);
    return join(scratch, "site");
  });
  const path = [join(repo, "src"), pytest].join(delimiter);
  const env = { ...box.env, PYTHONPATH: path, PYTHONPYCACHEPREFIX: join(box.root, "bytecode"), COLUMNS: "1000" };
  const flags = ["-q", "--tb=no", "-rfE", "-p", "no:cacheprovider", "--continue-on-collection-errors"];
  const { stdout, stderr, status } = spawnSync(PYTHON, ["-m", "pytest", ...flags], {
    cwd: repo,
    env,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  const files = git(repo, "ls-files", "tests").match(/^.*\/test_[^/]*\.py$/gm) ?? [];
  // The package cannot even be imported, so every file fails.
  if (stderr.includes("sabotaged")) return { failing: files, all: files.length };
  if (status !== 0 && status !== 1) throw new Error(`pytest did not run:\n${stdout}${stderr}`);
  const failing = [...stdout.matchAll(/^(?:FAILED|ERROR) (\S+)/gm)].map(([, test = ""]) => test);
  return { failing: failing.filter((test) => !broken.includes(test)), all: files.length };
}
