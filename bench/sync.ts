/** A first index and a sync, against plain cgc on the same files and backend. */
import { duration, type Figure, median } from "./suite.ts";
import { BACKENDS, type Backend, inTrial, type Subject } from "./sync/trial.ts";

const EDITS = 3;

export default async function* sync(): AsyncIterable<Figure> {
  for (const backend of ["kuzudb", "falkordb"] as const) {
    for (const name of ["click", "zod"] as const) yield* await figures(name, backend);
  }
}

async function figures(name: Subject, backend: Backend): Promise<Figure[]> {
  // `cgc index . --force` deletes the repository and then does this same work, so this time stands in for it too.
  const plain = await inTrial(name, backend, (trial) => trial.plainIndex());
  const { first, edit, third } = await inTrial(name, backend, async (trial) => {
    const first = await trial.index();
    const edits: number[] = [];
    while (edits.length < EDITS) edits.push((await trial.syncOneFile()).ms);
    return { first, edit: median(edits), third: (await trial.syncAThird()).ms };
  });

  const title = `${name}, ${BACKENDS[backend]}:`;
  const quickAlready = name === "click" && backend === "falkordb";
  const faster = (what: string, ours: number, theirs: number, atLeast: number): Figure => ({
    name: `${title} ${what}`,
    value: theirs / ours,
    unit: "x",
    atLeast,
    basis: `${duration(ours)} against ${duration(theirs)}`,
  });
  return [
    faster("first index, times faster than cgc", first.ms, plain.ms, quickAlready ? 1 : 3),
    {
      name: `${title} first index, peak memory over cgc's`,
      value: first.megabytes / plain.megabytes,
      unit: "x",
      atMost: 1,
      basis: `${Math.round(first.megabytes)} MB against ${Math.round(plain.megabytes)} MB`,
    },
    faster("one-file sync, times faster than cgc", edit, plain.ms, quickAlready ? 3 : 10),
    faster("sync of a third, times faster than our index", third, first.ms, 1),
  ];
}
