/** Real code to measure on, and the peer to measure against. Each is fetched on first use and kept in `.cache/`. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { PROJECT, PYTHON } from "../specs/support/sandbox.ts";

export const CACHE = join(PROJECT, ".cache");

const CORPORA = {
  ansible: { wheel: "ansible==12.3.0" },
  click: { pypi: "click==8.5.1", folder: "." },
  django: { pypi: "django==5.2.20", folder: "." },
  zod: { npm: "zod@4.6.7", folder: "src" },
  rxjs: { npm: "rxjs@7.8.2", folder: "src" },
} as const;

export type CorpusName = keyof typeof CORPORA;

export const run = (cwd: string, command: string, ...args: string[]): unknown =>
  execFileSync(command, args, { cwd, stdio: ["ignore", "ignore", "inherit"] });

/** `make` fills a scratch folder and returns what to keep, so that an interrupted download leaves nothing behind. */
export function cached(name: string, make: (scratch: string) => string): string {
  const target = join(CACHE, name);
  if (existsSync(target)) return target;
  mkdirSync(join(target, ".."), { recursive: true });
  const scratch = mkdtempSync(join(CACHE, "partial-"));
  try {
    renameSync(make(scratch), target);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return target;
}

/** The unpacked source. Copy it before editing or indexing it: it lies inside this repository, and cgc writes to it. */
export function corpus(name: CorpusName): string {
  const source = CORPORA[name];
  return cached(`corpora/${name}`, (scratch) => {
    if ("wheel" in source) {
      run(scratch, PYTHON, "-m", "pip", "download", "-q", "--no-deps", "--only-binary", name, source.wheel);
      run(scratch, PYTHON, "-m", "zipfile", "-e", ...readdirSync(scratch), "unpacked");
      return join(scratch, "unpacked");
    }
    if ("npm" in source) run(scratch, "npm", "pack", "--silent", source.npm);
    else run(scratch, PYTHON, "-m", "pip", "download", "-q", "--no-deps", "--no-binary", name, source.pypi);
    const [archive = ""] = readdirSync(scratch);
    return join(unpack(scratch, archive), source.folder);
  });
}

/** The unpacked content of an archive in `scratch`, without its top folder. */
export function unpack(scratch: string, archive: string): string {
  mkdirSync(join(scratch, "unpacked"));
  run(scratch, "tar", "xf", archive, "--no-same-owner", "--strip-components=1", "-C", "unpacked");
  return join(scratch, "unpacked");
}

/** An npm package that only the benchmark needs. Returns its `node_modules`. */
export function npmTool(spec: string, ...peers: string[]): string {
  return cached(`tools/${spec.replace(/[^\w.]+/g, "-")}`, (scratch) => {
    run(scratch, "npm", "install", "--silent", "--prefix", scratch, spec, ...peers);
    return join(scratch, ".");
  }).concat("/node_modules");
}

/** The executable of the best peer. Run it with `CODEGRAPH_ENV`. */
export function codegraph(): string {
  return join(npmTool("@colbymchenry/codegraph@1.6.1"), ".bin/codegraph");
}

export const CODEGRAPH_ENV = { CODEGRAPH_TELEMETRY: "0", DO_NOT_TRACK: "1" };
