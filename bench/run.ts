/** `npm run bench [-- suite[:part] ...]`: runs the suites in turn and keeps each one's figures in `.cache/bench/`. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chart } from "./chart.ts";
import { CACHE } from "./corpora.ts";
import type { Figure, Suite } from "./suite.ts";

const SUITES = ["gate", "sync", "scale", "accuracy", "graph", "map", "broken", "unused", "routes", "inbox", "trace"];
/** These need the path of a clone, and so run only when they are named. */
const CLONE_SUITES = ["explore"];
const KNOWN = [...SUITES, ...CLONE_SUITES];

function line({ name, value, unit, atLeast, atMost, basis }: Figure): string {
  const met = value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
  const bounds = [atLeast !== undefined && `>= ${round(atLeast)}`, atMost !== undefined && `<= ${round(atMost)}`];
  const target = bounds.filter(Boolean).join(", ");
  const verdict = target ? `${met ? "met" : "MISSED"}: ${target}` : "";
  return `  ${name.padEnd(64)} ${`${round(value)} ${unit}`.padStart(11)}  ${verdict.padEnd(18)} ${basis}`;
}

const round = (value: number): number => Number(value.toPrecision(3));

const chosen = process.argv.length > 2 ? process.argv.slice(2) : SUITES;
const unknown = chosen.filter((name) => !KNOWN.includes(name.replace(/:.*/, "")));
if (unknown.length > 0) throw new Error(`No suite is called ${unknown.join(", ")}. There are: ${KNOWN.join(", ")}.`);

mkdirSync(join(CACHE, "bench"), { recursive: true });
for (const choice of chosen) {
  console.log(choice);
  const [name, part] = choice.split(":");
  const suite: Suite = (await import(`./${name}.ts`)).default;
  const figures: Figure[] = [];
  for await (const figure of suite(part)) {
    figures.push(figure);
    console.log(line(figure));
  }
  writeFileSync(
    join(CACHE, "bench", `${choice.replace(/[:/]+/g, "-")}.json`),
    JSON.stringify({ version: 1, figures }, null, 2),
  );
  if (name === "sync") writeFileSync(join(import.meta.dirname, "../docs/images/speed.svg"), chart(figures));
}
