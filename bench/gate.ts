/** What the gate costs when there is nothing to do: Pi's start-up, and the drift check of an unchanged tree. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { loadConfig } from "../extensions/config/load.ts";
import { freshnessOf } from "../extensions/lifecycle/verdict.ts";
import { createRunner } from "../extensions/process/runner.ts";
import { Project } from "../extensions/sync/project.ts";
import { readBaseline, saveBaseline } from "../extensions/workspace/baseline.ts";
import { EXTENSION, startPi } from "../specs/support/pi.ts";
import { Sandbox, writeFiles } from "../specs/support/sandbox.ts";
import { CODEGRAPH_ENV, type CorpusName, codegraph, corpus } from "./corpora.ts";
import { duration, type Figure, median, time } from "./suite.ts";

const STARTS = 30;
const CHECKS = 9;

export default async function* gate(): AsyncIterable<Figure> {
  const box = new Sandbox();
  try {
    yield await startUp(box);
    const click = await baselined(box, "click");
    yield await againstPeer(box, click);
    yield await againstPeer(box, await baselined(box, "zod"));
    yield await growth(click, await baselined(box, "django"));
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
    atMost: 15,
    basis,
  };
}

interface Tree {
  name: CorpusName;
  root: string;
  files: number;
  /** A new session's drift check, which starts from what is on disk. */
  check(): Promise<void>;
}

async function baselined(box: Sandbox, name: CorpusName): Promise<Tree> {
  const root = join(box.root, name);
  cpSync(corpus(name), root, { recursive: true });
  writeFiles(root, { ".cgcignore": ".codegraph/\n" }); // The peer's index goes there.
  Object.assign(process.env, box.env);
  const { config } = loadConfig({ userFile: join(box.agentDir, "cgc.json"), projectFile: undefined, env: {} });
  const open = (): Promise<Project> => Project.open({ config, runner: createRunner(), stateDir: box.agentDir }, root);

  const first = await open();
  const database = await first.cgc.identity();
  const counts = { files: 0, functions: 0, classes: 0, modules: 0 }; // Only the probe reads these.
  const { files } = await first.scan();
  await saveBaseline(first.folder, { kind: "held", database, counts, files, verified: true });
  await first.scanner.save();

  async function check(): Promise<void> {
    const project = await open();
    const baseline = await readBaseline(project.folder, await project.cgc.identity());
    const freshness = baseline && freshnessOf(baseline, (await project.scan()).files);
    assert.deepEqual(freshness, { by: "baseline", pending: 0, verified: true });
  }
  return { name, root, files: files.size, check };
}

async function againstPeer(box: Sandbox, { name, root, check }: Tree): Promise<Figure> {
  const peer = (...args: string[]): unknown =>
    execFileSync(codegraph(), args, { cwd: root, env: { ...box.env, ...CODEGRAPH_ENV }, stdio: "ignore" });
  peer("init");
  const [ours, theirs] = await inTurns(check, () => peer("status"));
  const basis = `${duration(ours)} against ${duration(theirs)}`;
  return {
    name: `${name}: drift check, times faster than codegraph status`,
    value: theirs / ours,
    unit: "x",
    atLeast: 10,
    basis,
  };
}

async function growth(small: Tree, large: Tree): Promise<Figure> {
  const [less, more] = await inTurns(small.check, large.check);
  const atMost = large.files / small.files;
  const basis = `${duration(more)} against ${duration(less)}, for ${atMost.toFixed(1)} times the files`;
  return { name: `${large.name} over ${small.name}: drift check`, value: more / less, unit: "x", atMost, basis };
}

/** The median time of each. */
async function inTurns(first: () => unknown, second: () => unknown): Promise<[number, number]> {
  const times: [number[], number[]] = [[], []];
  for (let round = 0; round < CHECKS; round++) {
    times[0].push(await time(first));
    times[1].push(await time(second));
  }
  return [median(times[0]), median(times[1])];
}
