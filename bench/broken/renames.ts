/** After seeded renames and moves in rxjs, how many of the lines that the compiler rejects are listed as broken. */
import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startPi } from "../../specs/support/pi.ts";
import { git, Sandbox, writeFiles } from "../../specs/support/sandbox.ts";
import { CACHE, cached, corpus, npmTool } from "../corpora.ts";
import { checkOut } from "../graph/workbench.ts";
import type { Figure } from "../suite.ts";
import type { Trial } from "./tsc-renames.ts";

const TRIALS = 100;
const MODULE_NOT_FOUND = 2307;

export async function* renames(): AsyncIterable<Figure> {
  const box = new Sandbox();
  try {
    const repo = checkOut(box, "rxjs");
    const pi = await startPi(box, repo, { env: { CGC_LIFECYCLE_ENABLED: "false" } });
    const errors: { what: string; place: string; code: number; namesIt: boolean; isListed: boolean }[] = [];
    for (const { kind, what, files, errors: expected } of compilerTrials()) {
      for (const [path, text] of Object.entries(files)) {
        if (text === null) rmSync(join(repo, path));
        else writeFiles(repo, { [path]: text });
      }
      const { details } = await pi.callTool("graph_impact");
      const listed = new Set(details.broken.map(({ path, line }: { path: string; line: number }) => `${path}:${line}`));
      for (const [place, code] of Object.entries(expected)) {
        errors.push({
          what: `${kind} ${what}`,
          place,
          code,
          namesIt: namesIt(repo, { kind, what }, place, code),
          isListed: listed.has(place),
        });
      }
      git(repo, "checkout", "-q", ".");
      git(repo, "clean", "-qfd");
    }
    const missed = errors.filter(({ isListed }) => !isListed);
    writeFileSync(join(CACHE, "bench/broken-missed.json"), JSON.stringify(missed, null, 2));

    const shareOf = (name: string, some: typeof errors): Figure => {
      const found = some.filter(({ isListed }) => isListed).length;
      const basis = `${found} of ${some.length} lines, after ${TRIALS} renames and moves`;
      return { name, value: (100 * found) / some.length, unit: "%", basis };
    };
    const naming = errors.filter((error) => error.namesIt);
    yield { ...shareOf("rxjs: rejected lines that name what was changed, listed", naming), atLeast: 95 };
    yield { ...shareOf("rxjs: all rejected lines, knock-on type errors too, listed", errors), atLeast: 95 };
  } finally {
    await box.close();
  }
}

/** The other lines are right as they stand. They have lost a type through one of these, and are mended with it. */
function namesIt(repo: string, { kind, what }: Pick<Trial, "kind" | "what">, place: string, code: number): boolean {
  if (kind === "move") return code === MODULE_NOT_FOUND;
  const [path = "", line] = place.split(":");
  const text = readFileSync(join(repo, path), "utf8").split("\n")[Number(line) - 1] ?? "";
  return text.split(/[^\w$]+/).includes(what.split(" ").at(-1) ?? "");
}

/** They take some minutes, and are kept until their script changes. */
function compilerTrials(): Trial[] {
  const script = join(import.meta.dirname, "tsc-renames.ts");
  const kept = cached(`broken/rxjs-${hash("sha1", readFileSync(script)).slice(0, 8)}.json`, (scratch) => {
    const args = [script, npmTool("typescript@5.9.3"), corpus("rxjs"), String(TRIALS)];
    writeFileSync(join(scratch, "trials"), execFileSync(process.execPath, args, { maxBuffer: 1 << 28 }));
    return join(scratch, "trials");
  });
  return JSON.parse(readFileSync(kept, "utf8"));
}
