/** Whether `graph_explore` finds the file that a bug fix changed, given only the fix's subject. */
import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { ExploreDetails } from "../extensions/graph/explore/explore.ts";
import { type Pi, startPi } from "../specs/support/pi.ts";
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
const ASSETS = ["zip", "png", "jpg", "gif", "pdf", "mp3", "mp4", "har"];

interface Trial {
  changed: string[];
  ours: string[];
  baseline: string[];
  tokens: number;
}

/** `explore:<path>`. It works in a copy, so that the clone is left as it is. */
export default async function* explore(clone?: string): AsyncIterable<Figure> {
  if (!clone || !existsSync(join(clone, ".git"))) throw new Error("Give the path of a clone: explore:<path>.");
  const name = basename(resolve(clone));
  const fixes = fixesIn(clone, FIXES);
  if (fixes.length === 0) throw new Error(`No commit of ${clone} has a subject that starts with "fix".`);
  const box = new Sandbox();
  try {
    const repo = box.folder("clone");
    git(repo, "clone", "-q", "--shared", "--no-checkout", resolve(clone), ".");
    // A partial clone often lacks large assets, and those are not searched.
    git(repo, "sparse-checkout", "set", "--no-cone", "/*", ...ASSETS.map((extension) => `!*.${extension}`));
    git(repo, "checkout", "-q", "--force", "HEAD");
    const pi = await startPi(box, repo, { env: { CGC_LIFECYCLE_ENABLED: "false" } });
    const baseline = new Baseline(repo);

    const today: Trial[] = [];
    const findable = fixes.filter(({ changed }) => changed.some((path) => existsSync(join(repo, path))));
    for (const fix of findable) today.push(await ask(pi, baseline, fix));
    yield* figuresOf(`${name} today`, today);

    const before: Trial[] = [];
    for (const fix of fixes) {
      git(repo, "checkout", "-q", "--force", fix.parent);
      before.push(await ask(pi, baseline, fix));
    }
    yield* figuresOf(`${name} before each fix`, before);
  } finally {
    await box.close();
  }
}

async function ask(pi: Pi, baseline: Baseline, fix: Fix): Promise<Trial> {
  const { text, details, isError } = await pi.callTool("graph_explore", { query: fix.subject });
  if (isError) throw new Error(`${fix.subject}: ${text}`);
  if (text.startsWith("Incomplete: still parsing")) return ask(pi, baseline, fix);
  const ours = (details as ExploreDetails).files.map(({ path }) => path);
  return { changed: fix.changed, ours, baseline: baseline.rank(fix.subject), tokens: text.length / 4 };
}

function* figuresOf(title: string, trials: Trial[]): Iterable<Figure> {
  for (const { among, label, atLeast } of TARGETS) {
    const share = (ranker: "ours" | "baseline"): number => {
      const found = trials.filter((it) => it[ranker].slice(0, among).some((path) => it.changed.includes(path)));
      return (100 * found.length) / trials.length;
    };
    const basis = `BM25 has ${share("baseline").toFixed(0)}%, of ${trials.length} fixes`;
    yield { name: `${title}: a changed file is ${label}`, value: share("ours"), unit: "%", atLeast, basis };
  }
  const basis = `the median answer, which lists ${median(trials.map(({ ours }) => ours.length))} files`;
  yield { name: `${title}: tokens used of 2,000`, value: median(trials.map(({ tokens }) => tokens)), unit: "", basis };
}
