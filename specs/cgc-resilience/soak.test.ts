import { expect, test } from "bun:test";
import { soak } from "../../scripts/soak/run.ts";
import { STEPS } from "../../scripts/soak/steps.ts";
import { sandbox } from "./support.ts";

test("Three Pis on one database survive random use", async () => {
  await using box = sandbox();
  const { faults, taken, answers } = await soak(box, 20, "1");
  expect(faults).toEqual([]);
  expect(Object.keys(taken).sort()).toEqual(Object.keys(STEPS).sort());
  expect(answers.right).toBeGreaterThanOrEqual(taken.graph_symbol);
});
