/** Runs an oracle over a corpus once, and keeps what it said until the oracle's own code changes. */
import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { PYTHON } from "../../specs/support/sandbox.ts";
import { cached, npmTool } from "../corpora.ts";
import type { Corpus, Truth } from "./truth.ts";

type Question = "calls" | "references";

/** `sources` are the script and what it imports, from this folder. `run` gets the script's path and returns its JSON. */
export function consult(sources: [string, ...string[]], root: string, run: (script: string) => Buffer | string): Truth {
  const code = sources.map((each) => readFileSync(join(import.meta.dirname, each), "utf8")).join();
  const kept = cached(`accuracy/${basename(root)}-${hash("sha1", code).slice(0, 8)}.json`, (scratch) => {
    writeFileSync(join(scratch, "truth"), run(join(import.meta.dirname, sources[0])));
    return join(scratch, "truth");
  });
  return JSON.parse(readFileSync(kept, "utf8"));
}

export const maxBuffer = 1 << 28;

export function compilerTruth(question: Question, root: string): Truth {
  return consult([`tsc-${question}.ts`, "tsc-program.ts"], root, (script) =>
    execFileSync(process.execPath, [script, npmTool("typescript@5.9.3"), root], { maxBuffer }),
  );
}

/** With `sample`, of that many seeded definitions. */
export function jediTruth(question: Question, root: string, sample?: number): Truth {
  return consult([`jedi_${question}.py`, "jedi_project.py"], root, (script) => {
    const jedi = cached("tools/jedi-0.19.2", (scratch) => {
      execFileSync(PYTHON, ["-m", "pip", "install", "-q", "--target", join(scratch, "jedi"), "jedi==0.19.2"]);
      return join(scratch, "jedi");
    });
    const env = { ...process.env, PYTHONPATH: jedi, XDG_CACHE_HOME: join(jedi, "cache") };
    // -S keeps cgc's own packages, click among them, from standing in for the corpus.
    return execFileSync(PYTHON, ["-S", "-B", script, root, ...(sample ? [String(sample)] : [])], { env, maxBuffer });
  });
}

export function pythonCorpus(name: string, source: () => string, sample?: number): Corpus {
  return {
    name,
    source,
    files: /\.py$/,
    oracle: "jedi",
    calls: () => jediTruth("calls", source(), sample),
    references: () => jediTruth("references", source(), sample),
    target: { recall: 90, precision: 97 },
    referenceTarget: { recall: 90, precision: 98 },
  };
}

/** Tests import their package by its name. The compiler is told where that leads, so both tools are too. */
export function typescriptCorpus(name: string, source: () => string): Corpus {
  const paths = { [name]: ["./index.ts"], [`${name}/*`]: ["./*"] };
  return {
    name,
    source,
    files: /\.tsx?$/,
    additions: { "tsconfig.json": JSON.stringify({ compilerOptions: { paths } }) },
    oracle: "tsc",
    calls: () => compilerTruth("calls", source()),
    references: () => compilerTruth("references", source()),
    target: { recall: 95, precision: 99 },
    referenceTarget: { recall: 95, precision: 99 },
  };
}
