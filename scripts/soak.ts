/**
 * `npm run soak`. `growth` syncs one repository again and again beside another, on each backend at hand. `sessions` puts
 * three Pis, two repositories and one database under random use.
 */
import { parseArgs } from "node:util";
import { available, BACKENDS } from "../specs/support/backends.ts";
import { Sandbox } from "../specs/support/sandbox.ts";
import { growthSoak } from "./soak/growth/run.ts";
import { soak } from "./soak/run.ts";

const USAGE = "npm run soak -- [growth] [sessions] [--syncs 300] [--backend kuzudb] [--steps 1000] [--seed 1]";
const PARTS = ["growth", "sessions"];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    syncs: { type: "string", default: "300" },
    backend: { type: "string", multiple: true, default: [...BACKENDS] },
    steps: { type: "string", default: "1000" },
    seed: { type: "string", default: "1" },
  },
});
const parts = positionals.length > 0 ? positionals : PARTS;
const [syncs, steps] = [Number(values.syncs), Number(values.steps)];
const backends = BACKENDS.filter((backend) => values.backend.includes(backend));

function refuse(problem: string): never {
  console.error(`${problem} Usage: ${USAGE}`);
  process.exit(2);
}
if (![syncs, steps].every((count) => Number.isInteger(count) && count > 0)) {
  refuse("--syncs and --steps need a whole number above 0.");
}
if (!parts.every((part) => PARTS.includes(part))) refuse(`The parts are ${PARTS.join(" and ")}.`);
if (backends.length < new Set(values.backend).size) refuse(`The backends are ${BACKENDS.join(", ")}.`);

async function report(title: string, run: (box: Sandbox) => Promise<{ faults: string[] }>): Promise<void> {
  await using box = new Sandbox();
  const { faults, ...figures } = await run(box);
  console.log(title, figures);
  console.log(faults.length > 0 ? `Faults:\n${faults.join("\n")}` : "No faults.");
  if (faults.length > 0) process.exitCode = 1;
}

for (const backend of parts.includes("growth") ? available("the growth soak", ...backends) : []) {
  const plan = { backend, syncs, libraryMegabytes: 3, poolMegabytes: 256, seed: values.seed };
  await report(`growth on ${backend}`, (box) => growthSoak(box, plan, console.error));
}
if (parts.includes("sessions")) await report("sessions", (box) => soak(box, steps, values.seed, console.error));
