/** The map's speed, and its cycles against other tools. A part is `django`, `ansible`, or the path of any clone. */
import { appendFileSync, existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { Sandbox } from "../specs/support/sandbox.ts";
import { ask, askWhole, checkOut, openPi, probe } from "./graph/workbench.ts";
import { cycles } from "./map/cycles.ts";
import { duration, type Figure, median } from "./suite.ts";

const RUNS = 3;
const CORPORA = {
  django: { edited: "django/db/utils.py", mapSeconds: 2, cyclesSeconds: 10 },
  ansible: {
    edited: "ansible_collections/amazon/aws/plugins/module_utils/tagging.py",
    mapSeconds: 30,
    cyclesSeconds: 30,
  },
};

async function* measure(name: keyof typeof CORPORA): AsyncIterable<Figure> {
  const { edited, mapSeconds, cyclesSeconds } = CORPORA[name];
  const box = new Sandbox();
  try {
    const repo = checkOut(box, name);
    const pi = await openPi(box, repo);
    await askWhole(pi, "graph_map", {});
    await probe(pi);
    const questions = [
      { what: "the map again", args: {}, atMost: mapSeconds, edits: false },
      { what: "the map after an edit", args: {}, atMost: mapSeconds, edits: true },
      { what: "cycles after an edit", args: { show: ["cycles"] }, atMost: cyclesSeconds, edits: true },
    ];
    for (const { what, args, atMost, edits } of questions) {
      const times: number[] = [];
      for (let run = 0; run < RUNS; run++) {
        if (edits) appendFileSync(join(repo, edited), `# Before: ${what}\n`);
        times.push((await ask(pi, "graph_map", args)).ms);
      }
      yield {
        name: `${name}: ${what}`,
        value: median(times) / 1000,
        unit: "s",
        atMost,
        basis: times.map(duration).join(", "),
      };
    }
    const { stallMs, peakMb } = await probe(pi);
    const basis = `peak memory ${peakMb.toFixed(0)} MB`;
    yield { name: `${name}: longest stall of the event loop`, value: stallMs, unit: "ms", atMost: 200, basis };
    await pi.stop();
    if (name === "django") yield* cycles(repo);
  } finally {
    await box.close();
  }
}

export default async function* map(part?: string): AsyncIterable<Figure> {
  if (part === undefined) {
    yield* measure("django");
    yield* measure("ansible");
  } else if (part === "django" || part === "ansible") yield* measure(part);
  else if (existsSync(part)) yield* cycles(resolve(part));
  else throw new Error(`The map suite has no part called ${part}. Give django, ansible or the path of a clone.`);
}
