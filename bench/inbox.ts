/** A card's drawing, from git to the terminal's rows, against `git show` of the same file. */
import { execFile } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { initTheme, type Theme } from "@earendil-works/pi-coding-agent";
import { drawCard } from "../extensions/inbox/board/code.ts";
import { compareCard, loadCard } from "../extensions/inbox/card.ts";
import { pinBlocks } from "../extensions/inbox/pin.ts";
import { openRepository } from "../extensions/inbox/repository.ts";
import type { CodeBlock } from "../extensions/inbox/wire.ts";
import { worktreeOf } from "../extensions/inbox/worktree.ts";
import { createRunner } from "../extensions/process/runner.ts";
import { commit, git, Sandbox } from "../specs/support/sandbox.ts";
import { corpus } from "./corpora.ts";
import { duration, type Figure, median, time } from "./suite.ts";

const ROUNDS = 11;
/** A person pauses between keys, and in that time the runner lets its helper process go. */
const PAUSE_MS = 1100;
const CASES = [
  { name: "20 lines of a small file", path: "src/click/formatting.py", startLine: 130, endLine: 149 },
  { name: "60 lines of a large file", path: "src/click/core.py", startLine: 2000, endLine: 2059 },
];

export default async function* inbox(): AsyncIterable<Figure> {
  initTheme("dark");
  // Pi hands its theme to components and does not export it.
  const theme = Reflect.get(globalThis, Symbol.for("@earendil-works/pi-coding-agent:theme")) as Theme;
  const box = new Sandbox();
  try {
    const top = box.folder("click");
    cpSync(corpus("click"), top, { recursive: true });
    git(top, "init", "-q");
    const sha = commit(top);
    for (const { name, ...lines } of CASES) {
      const block = await posted(top, { type: "code", sha, ...lines });
      const rounds = [];
      for (let round = 0; round < ROUNDS; round++) rounds.push(await measure(theme, top, block));
      const show = median(rounds.map((each) => each.show));
      const figure = (what: string, times: number[]): Figure => {
        const basis = `${duration(median(times))} against ${duration(show)}`;
        return { name: `${what} / git show, ${name}`, value: median(times) / show, unit: "x", basis };
      };
      yield {
        ...figure(
          "card drawn",
          rounds.map((each) => each.drawn),
        ),
        atMost: 2,
      };
      yield figure(
        "moved-or-changed note added",
        rounds.map((each) => each.noted),
      );
    }
  } finally {
    await box.close();
  }
}

const inboxFolderOf = (top: string): string => join(top, "..", "inbox");

/** The block as a post stores it, with its snapshot. */
async function posted(top: string, block: CodeBlock): Promise<CodeBlock> {
  const runner = createRunner();
  const repository = await openRepository(runner, worktreeOf(top), inboxFolderOf(top));
  const [stored] = await pinBlocks(repository, [block]).finally(() => runner.close());
  if (stored?.type !== "code") throw new Error("The block was not stored.");
  return stored;
}

/** Each round has a runner of its own, so nothing comes from the cache. */
async function measure(
  theme: Theme,
  top: string,
  block: CodeBlock,
): Promise<Record<"show" | "drawn" | "noted", number>> {
  const runner = createRunner();
  const repository = await openRepository(runner, worktreeOf(top), inboxFolderOf(top));
  await sleep(PAUSE_MS);
  const show = await time(() => promisify(execFile)("git", ["show", `${block.sha}:${block.path}`], { cwd: top }));
  const start = performance.now();
  const card = await loadCard(repository, block);
  if (card.kind !== "code") throw new Error(card.notice);
  drawCard(theme, card, 100, { selected: true });
  const drawn = performance.now() - start;
  const noted = await time(async () =>
    drawCard(theme, card, 100, { selected: true, comparison: await compareCard(repository, card) }),
  );
  await runner.close();
  return { show, drawn, noted };
}
