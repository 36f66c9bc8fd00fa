/** The test files that a change can break, likeliest first. */
import { posix } from "node:path";
import { conventionsFor, subjectOf } from "../../code/languages/tests.ts";
import { Pace } from "../../workspace/pace.ts";
import type { View } from "../live/view.ts";
import type { Dependant } from "./reach.ts";

/** What each reason adds to a test's score. That of a use halves with each step from the change. */
const SCORES = { changed: 1000, use: 100, namesake: 20 };

export interface RankedTest {
  path: string;
  why: string;
}

export interface RankedTests {
  /** Changed themselves, named after a changed file, or joined to the change by calls. */
  near: RankedTest[];
  /** Joined to it only by imports. These catch what runs with no call that the graph can see. */
  far: string[];
}

/** `brokenFiles` have broken lines. They are given apart, since an import that is broken no longer leads to the change. */
export async function rankTests(
  view: View,
  changed: string[],
  brokenFiles: string[],
  dependants: Dependant[],
): Promise<RankedTests> {
  // Whether a file is a test is asked last, since the answer may take reading it.
  const isTest = (path: string): boolean => view.facts.has(path) && view.tests.has(path);
  const all = [...view.facts.keys()];
  const pace = new Pace(view.signal);
  const scores = new Map<string, RankedTest & { score: number }>();
  // Each reason adds to the score, so that many calls from afar can outrank one that is nearer.
  const credit = (path: string, score: number, why: string): void => {
    const test = scores.get(path) ?? { path, why, score: 0 };
    scores.set(path, { ...test, score: test.score + score });
  };
  for (const path of await pace.filter(changed, isTest)) credit(path, SCORES.changed, "changed");
  const inTests = await pace.filter(dependants, ({ site }) => view.tests.holds(site));
  for (const [path, [nearest, ...others]] of Map.groupBy(inTests, ({ site }) => site.path)) {
    if (!nearest) continue;
    const { how, on, steps, remark } = nearest;
    const weight = others.reduce((sum, other) => sum + 2 ** -other.steps, 0);
    const distance = steps > (nearest.certain ? 1 : 2) ? `, ${steps} steps from the change` : "";
    const why = `${how} ${on.qualifiedName}${remark ? `, ${remark}` : ""}${distance}`;
    credit(path, SCORES.use * 2 ** -steps + Math.log1p(weight), why);
  }
  const subjects = new Set(changed.map(subjectOf));
  const namesakes = await pace.filter(all, (path) => subjects.has(subjectOf(path)));
  for (const path of await pace.filter(namesakes, isTest)) credit(path, SCORES.namesake, "named after a changed file");

  const sources = [
    ...changed,
    ...brokenFiles,
    ...dependants.filter(({ certain }) => certain).map(({ site }) => site.path),
  ];
  const importing = await importersOf(view, sources, all);
  return {
    near: [...scores.values()].sort((a, b) => b.score - a.score || a.path.localeCompare(b.path)),
    far: await pace.filter(importing, (path) => isTest(path) && !scores.has(path)),
  };
}

/** Everything that loads these files, nearest first. */
async function importersOf({ graph, signal, tests }: View, paths: string[], all: string[]): Promise<string[]> {
  const reached = new Set(paths);
  const byFolder = Map.groupBy(all, (path) => posix.dirname(path));
  const pace = new Pace(signal);
  for (const path of reached) {
    if (pace.due()) await pace.rest();
    for (const importer of await graph.importers(path)) reached.add(importer);
    const loadedBy = conventionsFor(path)?.loadedBy?.(path);
    if (!loadedBy) continue;
    const folder = posix.dirname(path);
    const isBelow = (test: string): boolean => folder === "." || test.startsWith(`${folder}/`);
    const nearby = loadedBy === "folder" ? (byFolder.get(folder) ?? []) : all.filter(isBelow);
    const isLoading = (test: string): boolean => conventionsFor(test) === conventionsFor(path) && tests.has(test);
    for (const test of await pace.filter(nearby, isLoading)) reached.add(test);
  }
  return [...reached];
}
