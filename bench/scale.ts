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

async function syncAfterEdits(trial: Trial, files: string[], seed: string): Promise<Measured[]> {
  const dice = new Dice(seed);
  const editable = files.filter((path) => isEditable(join(trial.root, path)));
  const syncs: Measured[] = [];
  while (syncs.length < EDITS) {
    const path = dice.pick(editable);
    const kind = editFunction(join(trial.root, path), syncs.length, dice);
    const sync = await trial.sync();
    console.error(`    ${path}, ${kind}: ${duration(sync.ms)}, ${Math.round(sync.megabytes)} MB`);
    syncs.push(sync);
  }
  return syncs;
}

function measure(name: keyof typeof LIBRARY) {
  return inTrial(name, "kuzudb", async (trial) => {
    const first = await trial.index();
    const library = await syncAfterEdits(
      trial,
      trial.sources.filter((path) => path.startsWith(LIBRARY[name])),
      "library",
    );
    const tests = await syncAfterEdits(
      trial,
      trial.sources.filter((path) => TESTS.test(path)),
      "tests",
    );
    const central = await trial.syncOneFile();
    assert(await trial.isExact(), `${name} differs from a full build`);
    return { first, library, tests, central };
  });
}

const medianMs = (syncs: Measured[]): number => median(syncs.map(({ ms }) => ms));

export default async function* scale(): AsyncIterable<Figure> {
  const [small, large] = [await measure("click"), await measure("django")];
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
  yield ratio("every line of a central file moved", [large.central], [small.central]);
  const peaks = [...large.library, ...large.tests].map(({ megabytes }) => megabytes);
  yield {
    name: "django: peak memory of any of those one-file syncs",
    value: Math.max(...peaks),
    unit: "MB",
    atMost: 700,
    basis: `${Math.round(median(peaks))} MB at the median`,
  };
}
