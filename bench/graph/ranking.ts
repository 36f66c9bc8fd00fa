/** Makes seeded functions of click throw, and compares the test files that fail with those that `graph_impact` ranks. */
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { digest } from "../../extensions/workspace/state.ts";
import { git, PYTHON, Sandbox } from "../../specs/support/sandbox.ts";
import { cached } from "../corpora.ts";
import type { Figure } from "../suite.ts";
import { ask, checkOut, openPi } from "./workbench.ts";

const PYTEST_CANNOT_START = 4;
const FUNCTIONS = 10;
const PYTEST = "pytest==8.4.2";

export async function* rankedTests(): AsyncIterable<Figure> {
  const box = new Sandbox();
  try {
    const repo = checkOut(box, "click");
    const all = git(repo, "ls-files", "tests").match(/^.*\/test_[^/]*\.py$/gm) ?? [];
    const broken = failingTests(box, repo, all);
    const pi = await openPi(box, repo);
    const rounds: { failed: string[]; ranked: string[] }[] = [];
    // A function that no test runs, such as one for Windows, measures nothing, so the next is drawn.
    for (let draw = 0; rounds.length < FUNCTIONS; draw++) {
      git(repo, "checkout", "-q", ".");
      const args = [join(import.meta.dirname, "sabotage.py"), join(repo, "src"), String(draw)];
      execFileSync(PYTHON, args);
      const failing = failingTests(box, repo, all).filter((test) => !broken.includes(test));
      const failed = [...new Set(failing.map(fileOf))];
      if (failed.length === 0) continue;
      const { text } = await ask(pi, "graph_impact", {});
      const commands = text.split("\n").filter((line) => line.startsWith("  $ "));
      rounds.push({ failed, ranked: commands.join().match(/tests\/\S+\.py/g) ?? [] });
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
    yield { ...whole, atLeast: 95, basis: `${whole.basis}; ${listed} of ${all.length} files are ranked on average` };
    // Naming every file would meet the target, so the order is measured too.
    yield share("failing test files in the first 10", (ranked) => ranked.slice(0, 10));
    yield share("failing test files in the first k, where k fail", (ranked, failed) => ranked.slice(0, failed.length));
  } finally {
    await box.close();
  }
}

const fileOf = (test: string): string => test.split("::")[0] ?? test;

/** Which tests fail depends on click alone, so each run is kept, by the tree that it ran on. */
function failingTests(box: Sandbox, repo: string, all: string[]): string[] {
  const tree = digest(git(repo, "rev-parse", "HEAD^{tree}") + git(repo, "diff"));
  const kept = cached(`failing-tests/${tree}.json`, (scratch) => {
    writeFileSync(join(scratch, "run"), JSON.stringify({ version: 1, failing: runPytest(box, repo) ?? all }));
    return join(scratch, "run");
  });
  return JSON.parse(readFileSync(kept, "utf8")).failing;
}

/** Undefined if click cannot even be imported. */
function runPytest(box: Sandbox, cwd: string): string[] | undefined {
  const pytest = cached(`tools/${PYTEST}`, (scratch) => {
    execFileSync(PYTHON, [
      "-m",
      "pip",
      "install",
      "-q",
      "--no-warn-conflicts",
      "--target",
      join(scratch, "site"),
      PYTEST,
    ]);
    return join(scratch, "site");
  });
  const path = [join(cwd, "src"), pytest].join(delimiter);
  const env = { ...box.env, PYTHONPATH: path, PYTHONPYCACHEPREFIX: join(box.root, "bytecode") };
  const flags = "-q --tb=no --assert=plain -rfE -p no:cacheprovider --continue-on-collection-errors".split(" ");
  const options = { cwd, env, encoding: "utf8", maxBuffer: 1 << 28, timeout: 600_000 } as const;
  const { stdout, stderr, status } = spawnSync(PYTHON, ["-m", "pytest", ...flags], options);
  if (status === PYTEST_CANNOT_START && stderr.includes("sabotaged")) return undefined;
  if (status !== 0 && status !== 1) throw new Error(`pytest did not run:\n${stdout}${stderr}`);
  return [...stdout.matchAll(/^(?:FAILED|ERROR) (\S+)/gm)].map(([, test = ""]) => test);
}
