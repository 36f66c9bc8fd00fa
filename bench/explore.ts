/** Whether `graph_explore` finds the file that a bug fix changed, given only the fix's subject. */
import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { ExploreDetails } from "../extensions/graph/explore/explore.ts";
import { startPi } from "../specs/support/pi.ts";
import { git, Sandbox } from "../specs/support/sandbox.ts";
import { Baseline } from "./explore/baseline.ts";
import { type Fix, fixesIn } from "./explore/fixes.ts";
import { type Figure, median } from "./suite.ts";

const FIXES = 60;
/** The share of fixes that should have a changed file among so many. */
const TARGETS = [
  { among: 1, label: "first", atLeast: 60 },
  { among: 5, label: "in the first five", atLeast: 83 },
];

interface Trial {
  fix: Fix;
  ours: string[];
  baseline: string[];
  tokens: number;
}

/** `explore:<path>`. No registry has a history, so it is not part of the whole benchmark. */
export default async function* explore(clone?: string): AsyncIterable<Figure> {
  if (!clone || !existsSync(join(clone, ".git"))) throw new Error("Give the path of a clone: explore:<path>.");
  const name = basename(resolve(clone));
  const trials = await replay(resolve(clone));
  for (const { among, label, atLeast } of TARGETS) {
    const share = (ranker: "ours" | "baseline"): number => {
      const found = trials.filter((it) => it[ranker].slice(0, among).some((path) => it.fix.changed.includes(path)));
      return (100 * found.length) / trials.length;
    };
    const basis = `BM25 has ${share("baseline").toFixed(0)}%, of ${trials.length} fixes`;
    yield { name: `${name}: a changed file is ${label}`, value: share("ours"), unit: "%", atLeast, basis };
  }
  const basis = `the median answer, which lists ${median(trials.map(({ ours }) => ours.length))} files`;
  yield { name: `${name}: tokens used of 2,000`, value: median(trials.map(({ tokens }) => tokens)), unit: "", basis };
}

/** Asks at the commit before each fix, in a copy, so that the clone is left as it is. */
async function replay(clone: string): Promise<Trial[]> {
  const fixes = fixesIn(clone, FIXES);
  if (fixes.length === 0) throw new Error(`No commit of ${clone} has a subject that starts with "fix".`);
  const box = new Sandbox();
  try {
    const repo = box.folder("clone");
    git(repo, "clone", "-q", "--shared", "--no-checkout", clone, ".");
    // Partial clones often lack large assets, and those are not searched.
    git(
      repo,
      "sparse-checkout",
      "set",
      "--no-cone",
      "/*",
      ...["zip", "png", "jpg", "gif", "pdf", "mp3", "mp4"].map((it) => `!*.${it}`),
    );
    const pi = await startPi(box, repo, { env: { CGC_LIFECYCLE_ENABLED: "false" } });
    const baseline = new Baseline(repo);
    const trials: Trial[] = [];
    for (const fix of fixes) {
      git(repo, "checkout", "-q", "--force", fix.parent);
      const ask = () => pi.callTool("graph_explore", { query: fix.subject });
      let answer = await ask();
      while (answer.text.startsWith("Incomplete: still parsing")) answer = await ask();
      if (answer.isError) throw new Error(`${fix.subject}: ${answer.text}`);
      const ours = (answer.details as ExploreDetails).files.map(({ path }) => path);
      trials.push({ fix, ours, baseline: baseline.rank(fix.subject), tokens: answer.text.length / 4 });
    }
    return trials;
  } finally {
    await box.close();
  }
}
