/** What the gate costs when there is nothing to do: Pi's start-up, and the drift check of an unchanged tree. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { loadConfig } from "../extensions/config/load.ts";
import { currencyOf } from "../extensions/lifecycle/probe.ts";
import { Project } from "../extensions/parse/project.ts";
import { createRunner } from "../extensions/process/runner.ts";
import { readBaseline, saveBaseline } from "../extensions/workspace/baseline.ts";
import { EXTENSION, startPi } from "../specs/support/pi.ts";
import { Sandbox } from "../specs/support/sandbox.ts";
import { CODEGRAPH_ENV, type CorpusName, codegraph, corpus } from "./corpora.ts";
import { duration, type Figure, median, time } from "./suite.ts";

const STARTS = 30;
const CHECKS = 9;

export default async function* gate(): AsyncIterable<Figure> {
  const box = new Sandbox();
  try {
    yield await startUp(box);
    for (const name of ["click", "zod"] as const) yield await driftCheck(box, name);
  } finally {
    await box.close();
  }
}

/** From the spawn to the answer to a first RPC command. The two Pis alternate, so that both meet the same machine. */
async function startUp(box: Sandbox): Promise<Figure> {
  const repo = box.repo("start", { "package.json": "{}", "a.py": "" });
  const empty = join(box.folder("empty", { "empty.ts": "export default () => {};" }), "empty.ts");
  const start = async (extension: string): Promise<number> => {
    const began = performance.now();
    const pi = await startPi(box, repo, { extensions: [extension] });
    const ms = performance.now() - began;
    await pi.stop();
    return ms;
  };
  const rounds: [number, number][] = [];
  for (let round = 0; round <= STARTS; round++) rounds.push([await start(EXTENSION), await start(empty)]);
  const warm = rounds.slice(1);
  const [ours, bare] = [median(warm.map(([ms]) => ms)), median(warm.map(([, ms]) => ms))];
  const basis = `${duration(ours)} against ${duration(bare)}`;
  return {
    name: "Pi's start-up, over an empty extension's",
    value: (ours / bare - 1) * 100,
    unit: "%",
    atMost: 25,
    basis,
  };
}

/** Each check is a new session's, so it starts from what is on disk. */
async function driftCheck(box: Sandbox, name: CorpusName): Promise<Figure> {
  const root = join(box.root, name);
  cpSync(corpus(name), root, { recursive: true });
  const peer = (...args: string[]): unknown =>
    execFileSync(codegraph(), args, { cwd: root, env: { ...box.env, ...CODEGRAPH_ENV }, stdio: "ignore" });
  peer("init");

  Object.assign(process.env, box.env);
  const { config } = loadConfig({ userFile: join(box.agentDir, "cgc.json"), projectFile: undefined, env: {} });
  const open = (): Promise<Project> => Project.open({ config, runner: createRunner(), stateDir: box.agentDir }, root);
  const first = await open();
  const counts = { files: 0, functions: 0, classes: 0, modules: 0 }; // Only the probe reads these.
  const { files } = await first.scan();
  await saveBaseline(first.folder, {
    kind: "held",
    database: await first.cgc.identity(),
    counts,
    files,
    verified: true,
  });
  await first.scanner.save();

  const check = async (): Promise<void> => {
    const project = await open();
    const baseline = await readBaseline(project.folder, await project.cgc.identity());
    assert.deepEqual(baseline && currencyOf(baseline, (await project.scan()).files), {
      by: "baseline",
      pending: 0,
      verified: true,
    });
  };
  const [ours, theirs]: [number[], number[]] = [[], []];
  for (let round = 0; round < CHECKS; round++) {
    ours.push(await time(check));
    theirs.push(await time(() => peer("status")));
  }
  return {
    name: `${name}: drift check, times faster than codegraph status`,
    value: median(theirs) / median(ours),
    unit: "x",
    atLeast: 10,
    basis: `${duration(median(ours))} against ${duration(median(theirs))}`,
  };
}
