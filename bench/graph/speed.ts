/** How soon an answer comes: the first, a warm one, and one that includes a save. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Pi } from "../../specs/support/pi.ts";
import { Sandbox } from "../../specs/support/sandbox.ts";
import { duration, type Figure, median, time } from "../suite.ts";
import { type Name, Race, SAVE_TARGET, SUBJECTS } from "./race.ts";
import { ask, firstAnswer, openPi, probe } from "./workbench.ts";

const ROUNDS = 5;

export async function* speed(name: Name): AsyncIterable<Figure> {
  const box = new Sandbox();
  try {
    const [asked = ""] = SUBJECTS[name].names;
    const race = new Race(box, name);
    const { repo } = race;
    const peerIndex = await race.indexPeer();

    const pi = await openPi(box, repo);
    const before = await probe(pi);
    const first = await firstAnswer(pi, asked);
    yield race.faster("first answer, empty cache, against codegraph's index", first, peerIndex, 1);
    yield await warm(name, pi, (word) => race.run("git", repo, "grep", "-nw", word));
    yield await afterSave(race, pi);
    yield await note(name, pi, repo);
    if (name === "django") {
      await ask(pi, "graph_impact", {});
      await ask(pi, "graph_impact", { targets: ["force_str"] }); // Most of django depends on it.
      await ask(pi, "graph_path", { from: "WSGIHandler.__call__", to: "URLResolver.resolve" });
      await ask(pi, "graph_explore", { query: "rotate the CSRF token at login" });
      const { peakMb, stallMs } = await probe(pi);
      const basis = `peak ${peakMb.toFixed(0)} MB against ${before.rssMb.toFixed(0)} MB before the first call`;
      yield { name: "django: growth of Pi", value: peakMb - before.rssMb, unit: "MB", atMost: 250, basis };
      const during = "over all the calls above, and impact, path and explore";
      yield { name: "django: longest stall of the event loop", value: stallMs, unit: "ms", atMost: 100, basis: during };
    }
    await pi.stop();

    const again = await firstAnswer(await openPi(box, repo), asked);
    yield race.faster("first answer, cache on disk, against codegraph's index", again, peerIndex, 10);
  } finally {
    await box.close();
  }
}

/** The name that comes closest to its bound. */
async function warm(corpus: Name, pi: Pi, grep: (word: string) => Promise<unknown>): Promise<Figure> {
  const figures: Figure[] = [];
  for (const name of SUBJECTS[corpus].names) {
    const [ours, greps]: [number[], number[]] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      ours.push((await ask(pi, "graph_symbol", { names: [name] })).ms);
      greps.push(await time(() => grep(name.split(".").at(-1) ?? name)));
    }
    figures.push({
      name: `${corpus}: warm answer, worst of ${SUBJECTS[corpus].names.length} names`,
      value: median(ours),
      unit: "ms",
      atMost: Math.max(50, 2 * median(greps)),
      basis: `${name}; git grep takes ${duration(median(greps))}`,
    });
  }
  const share = ({ value, atMost = 1 }: Figure): number => value / atMost;
  return figures.reduce((worst, figure) => (share(figure) > share(worst) ? figure : worst));
}

async function afterSave(race: Race, pi: Pi): Promise<Figure> {
  const saves = [];
  for (let round = 0; round < ROUNDS; round++) saves.push(await race.save(pi));
  const [ours, theirs] = [median(saves.map((each) => each.ours)), median(saves.map((each) => each.theirs))];
  return race.faster("save to answer, against codegraph sync and callers", ours, theirs, SAVE_TARGET);
}

/** The whole of an edit that adds a parameter, which bounds the note's delay from above. */
async function note(corpus: Name, pi: Pi, repo: string): Promise<Figure> {
  const { names, file } = SUBJECTS[corpus];
  const original = readFileSync(join(repo, file), "utf8");
  const edits = [];
  for (let round = 0; round < ROUNDS; round++) {
    const [oldText] = new RegExp(`(def|function) ${names[0]}\\(`).exec(original) ?? [];
    edits.push(await ask(pi, "edit", { path: file, edits: [{ oldText, newText: `${oldText}p${round}, ` }] }));
    // Calls that an earlier round broke would not be named again.
    writeFileSync(join(repo, file), original);
  }
  return {
    name: `${corpus}: slowest edit that changes a signature`,
    value: Math.max(...edits.map(({ ms }) => ms)),
    unit: "ms",
    atMost: 300,
    basis: `${edits.filter(({ text }) => text.includes("not yet updated")).length} of ${ROUNDS} got their note`,
  };
}
