/** The pacing of automatic syncs, in process and on a made-up clock. `drift.test.ts` shows it in real Pi. */
import { expect, test } from "bun:test";
import { next } from "../../extensions/lifecycle/machine/next.ts";
import { charge, heldUntil } from "../../extensions/lifecycle/machine/pacing.ts";
import { statusJson, statusOf } from "../../extensions/lifecycle/status.ts";
import { gateIn, IN_DEBT, NOW, PID, rescanned, SETTINGS, triggered, wanted, wrote } from "./world.ts";

const HOUR_S = 3600;
const at = (second: number) => ({ nowMs: NOW + second * 1000, pid: PID });

/** Ten hours in which there is always drift to sync. Gives the rest before each sync, and the share of the time. */
function simulate(syncSeconds: number, runSeconds: number, syncPercent = 10) {
  const gate = gateIn("drift", { settings: { ...SETTINGS, syncPercent } });
  const rests = [];
  let [second, lastEnd, debt] = [0, 0, undefined];
  while (second < 10 * HOUR_S) {
    const { state, effects } = next(gate, { ...wanted("run", { version: 1, debt }), moment: at(second) });
    if (effects.length === 0) {
      second = Math.min(second + runSeconds, (state.syncAtMs - NOW) / 1000);
      continue;
    }
    rests.push(second - lastEnd);
    lastEnd = second + syncSeconds;
    debt = charge(debt, syncSeconds * 1000, at(lastEnd), syncPercent);
    second = lastEnd;
  }
  return { rests, share: (rests.length * syncSeconds) / second };
}

test("A long sync is not repeated after each short run", () => {
  const { rests, share } = simulate(40, 5);
  expect([rests.slice(0, 2), new Set(rests.slice(2))]).toEqual([[0, 300], new Set([360])]);
  expect(share).toBeCloseTo(0.1, 2);
});

test("The first few cheap syncs run at once", () => {
  const { rests, share } = simulate(2, 1);
  expect(rests.slice(0, 7)).toEqual([0, 0, 0, 0, 12, 18, 18]);
  expect(share).toBeCloseTo(0.1, 2);
});

test("the share is a setting, and 100 turns the pacing off", () => {
  expect(simulate(40, 5, 50).share).toBeCloseTo(0.5, 2);
  expect(heldUntil(IN_DEBT.debt, "run", at(0), 100)).toBeUndefined();
});

test("syncs that did not wait do not add up to a longer wait", () => {
  let debt = charge(undefined, 40_000, at(40), 10);
  for (let end = 80; end <= 800; end += 40) debt = charge(debt, 40_000, at(end), 10);
  expect(heldUntil(debt, "run", at(800), 10)).toBe(at(800 + 360).nowMs);
});

test("a debt dated in the future holds nothing back, and none holds for more than an hour", () => {
  const overnight = charge(undefined, 8 * HOUR_S * 1000, at(0), 10);
  expect(heldUntil(overnight, "run", at(0), 10)).toBe(at(HOUR_S - 60).nowMs);
  expect(heldUntil(IN_DEBT.debt, "run", at(-HOUR_S), 10)).toBeUndefined();
});

const held = next(gateIn("drift"), wanted("run", IN_DEBT)).state;

test("the timer looks at the files again, and no time is left set if they have been synced meanwhile", () => {
  const fired = next(held, triggered("timer"));
  expect(fired).toMatchObject({ state: { syncAtMs: undefined }, effects: [{ type: "rescan", trigger: "timer" }] });
  expect(next(held, rescanned("same", "/cgc status")).state.syncAtMs).toBeUndefined();
  expect(next(held, rescanned("edited", "/cgc status")).state.syncAtMs).toBe(at(300).nowMs);
});

test("a sync that another session's got ahead of is decided anew", () => {
  expect(next(gateIn("drift"), wrote("deferred", "edited")).effects).toEqual([{ type: "rescan", trigger: "timer" }]);
});

test("The pacing outlives a session, but a new Pi syncs at once", () => {
  const start = wanted("start", IN_DEBT);
  expect(next(gateIn("drift"), start)).toMatchObject({ state: { syncAtMs: held.syncAtMs }, effects: [] });
  const inAnotherPi = { ...start, moment: { ...start.moment, pid: PID + 1 } };
  expect(next(gateIn("drift"), inAnotherPi).effects).toMatchObject([{ type: "write" }]);
});

test("A sync that is held back can be cancelled", () => {
  const json = (state) => statusJson(statusOf(state, undefined), 1);
  expect(json(held)).toMatchObject({ state: "drift", working: "waiting", syncAt: "2027-01-15T08:05:00.000Z" });
  expect(json(next(held, { type: "cancelled" }).state)).toMatchObject({ state: "drift", working: null, syncAt: null });
});
