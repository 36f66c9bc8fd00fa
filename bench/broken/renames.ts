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
/** "Parameter implicitly has an 'any' type" and the like: a correct line has lost its types through a broken one. */
const isKnockOn = (code: number): boolean => (code >= 7000 && code < 7100) || code === 18046;

export async function* renames(): AsyncIterable<Figure> {
  const box = new Sandbox();
  try {
    const repo = checkOut(box, "rxjs");
    const pi = await startPi(box, repo, { env: { CGC_LIFECYCLE_ENABLED: "false" } });
    const errors: { what: string; place: string; code: number; isListed: boolean }[] = [];
    for (const { kind, what, files, errors: expected } of compilerTrials()) {
      for (const [path, text] of Object.entries(files)) {
        if (text === null) rmSync(join(repo, path));
        else writeFiles(repo, { [path]: text });
      }
      const { details } = await pi.callTool("graph_impact");
      const listed = new Set(details.broken.map(({ path, line }: { path: string; line: number }) => `${path}:${line}`));
      for (const [place, code] of Object.entries(expected)) {
        errors.push({ what: `${kind} ${what}`, place, code, isListed: listed.has(place) });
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
    yield { ...shareOf("rxjs: lines with a new compiler error that are listed", errors), atLeast: 95 };
    const direct = errors.filter(({ code }) => !isKnockOn(code));
    yield shareOf("rxjs: the same without errors about an implicit any", direct);
  } finally {
    await box.close();
  }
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
