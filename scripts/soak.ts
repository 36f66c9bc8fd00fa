/** `npm run soak -- [--steps 1000] [--seed 1]`: three Pis, two repositories and one database under random use. */
import { parseArgs } from "node:util";
import { Sandbox } from "../specs/support/sandbox.ts";
import { soak } from "./soak/run.ts";

const { values } = parseArgs({
  options: { steps: { type: "string", default: "1000" }, seed: { type: "string", default: "1" } },
});
const steps = Number(values.steps);
if (!Number.isInteger(steps) || steps < 1) {
  console.error("--steps needs a whole number above 0. Usage: npm run soak -- [--steps 1000] [--seed 1]");
  process.exit(2);
}

await using box = new Sandbox();
const { faults, ...figures } = await soak(box, steps, values.seed, console.error);
console.log(figures);
console.log(faults.length > 0 ? `Faults:\n${faults.join("\n")}` : "No faults.");
process.exitCode = faults.length > 0 ? 1 : 0;
