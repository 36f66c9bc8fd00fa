/** How a one-file sync grows with the repository, from click to django: both Python, both on Kuzu. */
import { duration, type Figure } from "./suite.ts";
import { inTrial, type Subject } from "./sync/trial.ts";

export default async function* scale(): AsyncIterable<Figure> {
  const measure = (name: Subject) =>
    inTrial(name, "kuzudb", async (trial) => ({ first: await trial.index(), edit: await trial.syncOneFile() }));
  const [small, large] = [await measure("click"), await measure("django")];
  const growth = large.first.files / small.first.files;
  yield {
    name: "django, Kuzu: first index",
    value: large.first.ms / 1000,
    unit: "s",
    basis: `${large.first.files} files, ${Math.round(large.first.megabytes)} MB at the peak`,
  };
  yield {
    name: "django over click: one-file sync",
    value: large.edit.ms / small.edit.ms,
    unit: "x",
    atMost: growth,
    basis: `${duration(large.edit.ms)} against ${duration(small.edit.ms)}, for ${growth.toFixed(1)} times the files`,
  };
}
