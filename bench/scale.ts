/** How a one-file sync grows with the repository, from click to django: both Python, both on Kuzu. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { Dice } from "../scripts/soak/dice.ts";
import { duration, type Figure, median } from "./suite.ts";
import { editFunction, isEditable } from "./sync/edits.ts";
import { inTrial, type Measured, type Trial } from "./sync/trial.ts";

const EDITS = 20;
/** The library's own files are what the rest of a project uses, and its tests are what nothing does. */
const LIBRARY = { click: "src/click/", django: "django/" } as const;
const TESTS = /^tests\/(.*\/)?test\w*\.py$/;

/** Each call makes the next seeded edit in one of the files, and syncs. */
function editorOf(trial: Trial, isChosen: (path: string) => boolean, seed: string): () => Promise<Measured> {
  const dice = new Dice(seed);
  const editable = trial.sources.filter((path) => isChosen(path) && isEditable(join(trial.root, path)));
  let edits = 0;
  return async () => {
    const path = dice.pick(editable);
    const kind = editFunction(join(trial.root, path), edits++, dice);
    const sync = await trial.sync();
    console.error(`    ${path}, ${kind}: ${duration(sync.ms)}, ${Math.round(sync.megabytes)} MB`);
    return sync;
  };
}

async function prepare(trial: Trial, name: keyof typeof LIBRARY) {
  return {
    trial,
    first: await trial.index(),
    edit: {
      library: editorOf(trial, (path) => path.startsWith(LIBRARY[name]), "library"),
      tests: editorOf(trial, (path) => TESTS.test(path), "tests"),
    },
    library: [] as Measured[],
    tests: [] as Measured[],
    central: [] as Measured[],
  };
}

/** The two take turns, so that a busy minute of the machine slows both. */
async function measure(click: Trial, django: Trial) {
  const both = [await prepare(click, "click"), await prepare(django, "django")] as const;
  for (const kind of ["library", "tests"] as const) {
    for (let turn = 0; turn < EDITS; turn++) for (const each of both) each[kind].push(await each.edit[kind]());
  }
  for (const { trial, central } of both) central.push(await trial.syncOneFile());
  for (const { trial } of both) assert(await trial.isExact(), `${trial.root} differs from a full build`);
  return both;
}

const medianMs = (syncs: Measured[]): number => median(syncs.map(({ ms }) => ms));

export default async function* scale(): AsyncIterable<Figure> {
  const [small, large] = await inTrial("click", "kuzudb", (click) =>
    inTrial("django", "kuzudb", (django) => measure(click, django)),
  );
  const ratio = (name: string, django: Measured[], click: Measured[], atMost?: number): Figure => ({
    name: `django over click: ${name}`,
    value: medianMs(django) / medianMs(click),
    unit: "x",
    atMost,
    basis: `${duration(medianMs(django))} against ${duration(medianMs(click))}`,
  });
  yield {
    name: "django, Kuzu: first index",
    value: large.first.ms / 1000,
    unit: "s",
    basis: `${large.first.files} files, ${Math.round(large.first.megabytes)} MB at the peak`,
  };
  yield ratio("median sync of a file of the library", large.library, small.library, 4);
  yield ratio("median sync of a file that few others use", large.tests, small.tests, 2);
  yield ratio("every line of a central file moved", large.central, small.central);
  const peaks = [...large.library, ...large.tests].map(({ megabytes }) => megabytes);
  yield {
    name: "django: peak memory of any of those one-file syncs",
    value: Math.max(...peaks),
    unit: "MB",
    atMost: 700,
    basis: `${Math.round(median(peaks))} MB at the median`,
  };
}
