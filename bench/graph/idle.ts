/** The first save of a session that has had nothing to do for ten minutes. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Pi } from "../../specs/support/pi.ts";
import { Sandbox } from "../../specs/support/sandbox.ts";
import type { Figure } from "../suite.ts";
import { type Name, Race, SAVE_TARGET, SUBJECTS } from "./race.ts";
import { firstAnswer, openPi } from "./workbench.ts";

const IDLE_MS = 10 * 60_000;

interface Idle {
  /** Waits for what is left of the ten minutes. */
  save(): AsyncIterable<Figure>;
  close(): Promise<unknown>;
}

export async function leaveIdle(): Promise<Idle> {
  const box = new Sandbox();
  const sessions: { race: Race; pi: Pi }[] = [];
  try {
    for (const name of Object.keys(SUBJECTS) as Name[]) sessions.push(await open(box, name));
  } catch (error) {
    await box.close();
    throw error;
  }
  const dueAt = performance.now() + IDLE_MS;
  return {
    async *save() {
      await sleep(Math.max(0, dueAt - performance.now()));
      for (const { race, pi } of sessions) {
        const { ours, theirs } = await race.save(pi);
        yield race.faster("save to answer, after ten idle minutes", ours, theirs, SAVE_TARGET);
      }
    },
    close: () => box.close(),
  };
}

/** The session finds its facts on disk, as most do, and so has parsed nothing before the save. */
async function open(box: Sandbox, name: Name): Promise<{ race: Race; pi: Pi }> {
  const [asked = ""] = SUBJECTS[name].names;
  const race = new Race(box, name);
  await race.indexPeer();
  const earlier = await openPi(box, race.repo);
  await firstAnswer(earlier, asked);
  await earlier.stop();
  const pi = await openPi(box, race.repo);
  await firstAnswer(pi, asked);
  return { race, pi };
}
