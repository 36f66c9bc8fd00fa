/** What the installed cgc is and how it is set. Asking starts Python, so the answer is kept until something changes. */
import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { Discovery } from "../workspace/rules.ts";
import { statOf } from "../workspace/stamp.ts";
import { digest, readState, writeState } from "../workspace/state.ts";
import { BRIDGE_FOLDER } from "./bridge-client.ts";

const strings = z.array(z.string());

export const descriptionSchema = z.object({
  version: z.string(),
  python: z.string(),
  grammarVersion: z.string(),
  packagesDir: z.string(),
  languages: z.record(z.string(), z.string()),
  genericExtensions: strings,
  genericNames: strings,
  defaultIgnores: strings,
  ignoreDirs: strings,
  contextIgnoreFile: z.string().nullable(),
  contextIgnoreDefaults: strings,
  mode: z.string(),
  backend: z.string(),
  /** A file's path, or a server's address without credentials. */
  location: z.string(),
  canParse: z.boolean(),
  parseProblem: z.string().nullable(),
  canWrite: z.boolean(),
  writeProblem: z.string().nullable(),
  parseSettings: z.string(),
  writeSettings: z.string(),
});

type BridgeDescription = z.infer<typeof descriptionSchema>;

export interface Description extends BridgeDescription {
  /** Changes with any edit of cgc's source files, which its version does not show. */
  sourceStamp: string;
}

/** With no bridge there is no description, and `problem` says why. */
export type Capabilities =
  { description: Description; problem?: undefined } | { description?: undefined; problem: string };

/** Whether the backend keeps its database in one file, which one process at a time may open. */
export function isSingleFile(backend: string | undefined): boolean {
  return backend === "kuzudb" || backend === "ladybugdb";
}

const words = (text: string): string[] => text.split(" ");

/** cgc 0.6.13's defaults, to detect drift by when there is no bridge to ask. */
export const ASSUMED_DISCOVERY: Discovery = {
  languages: Object.fromEntries(
    words(
      "py ipynb js jsx mjs cjs go ts mts cts tsx cpp h hpp hh rs c java rb cs php kt scala sc swift hs dart pl pm lua ex exs el sol html css svelte vue",
    ).map((extension) => [`.${extension}`, extension]),
  ),
  genericExtensions: words(".bat .cfg .ini .json .md .ps1 .sh .toml .txt .yaml .yml"),
  genericNames: words(".dockerignore .env .gitignore Dockerfile Makefile"),
  defaultIgnores: words("node_modules/ venv/ .venv/ env/ .env/ dist/ build/ target/ out/ obj/ .git/ __pycache__/"),
  ignoreDirs: words("node_modules venv .venv env .env dist build target out .git .idea .vscode __pycache__"),
  contextIgnoreFile: null,
  contextIgnoreDefaults: [],
};

let bridgeDigest: string | undefined;

/** Changes with any change to the bridge's code, and so retires whatever an older bridge produced. */
export function bridgeVersion(): string {
  bridgeDigest ??= digest(
    readdirSync(BRIDGE_FOLDER, { recursive: true, encoding: "utf8" })
      .filter((path) => path.endsWith(".py"))
      .sort()
      .map((path) => readFileSync(join(BRIDGE_FOLDER, path), "utf8"))
      .join("\0"),
  );
  return bridgeDigest;
}

const READ_BY_CGC =
  /^(CGC_RUNTIME|DEFAULT_DATABASE|DATABASE_|FALKOR|NEO4J|NORNIC|KUZU|LADYBUG|IGNORE_|INDEX_|SCIP_|ENABLE_|SKIP_|REDACT_|PYTHON|HOME$)/;

/** Everything that a description depends on. Files count by their times, so that no password is hashed into our state. */
export function fingerprint(values: unknown[], files: string[], env: NodeJS.ProcessEnv): string {
  const variables = Object.entries(env).filter(([name]) => READ_BY_CGC.test(name) && !name.includes("PASSWORD"));
  return digest(JSON.stringify([bridgeVersion(), values, files.map(timesOf), variables.sort()]));
}

function timesOf(path: string): string {
  const stats = statOf(path);
  return `${path} ${stats?.mtimeMs} ${stats?.size}`;
}

const NO_SOURCE = ["__pycache__", "node_modules"];

function pythonFilesIn(folder: string): string[] {
  if (!statOf(folder)?.isDirectory()) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return NO_SOURCE.includes(entry.name) ? [] : pythonFilesIn(path);
    return entry.name.endsWith(".py") ? [path] : [];
  });
}

/** An edit can keep a file's size and its time of modification, but not the time at which its inode changed. */
function sourcesOf({ packagesDir }: BridgeDescription): { stamp: string; changedAtMs: number } {
  const files = pythonFilesIn(join(packagesDir, "codegraphcontext")).sort();
  const times = files.map((file) => statOf(file)?.ctimeMs ?? 0);
  return { stamp: digest(JSON.stringify([files, times])), changedAtMs: Math.max(...times) };
}

/** Whether cgc's source is still the one that was described, and proved. It looks at some 200 files. */
export function isCurrent(description: Description): boolean {
  return sourcesOf(description).stamp === description.sourceStamp;
}

const cacheSchema = z.object({
  version: z.literal(1),
  key: z.string(),
  description: descriptionSchema.extend({ sourceStamp: z.string() }),
});

export async function cachedDescription(
  file: string,
  key: string,
  ask: () => Promise<BridgeDescription>,
): Promise<Description> {
  const keyOf = ({ packagesDir }: BridgeDescription): string => digest(key + timesOf(packagesDir));
  const cached = await readState(file, cacheSchema);
  if (cached && cached.key === keyOf(cached.description) && isCurrent(cached.description)) return cached.description;

  const askedAtMs = Date.now();
  const answer = await ask();
  const { stamp, changedAtMs } = sourcesOf(answer);
  // Then it is unknown which source gave the answer, so it gets a stamp that no source has.
  const editedMeanwhile = changedAtMs >= askedAtMs && changedAtMs <= Date.now();
  const description = { ...answer, sourceStamp: editedMeanwhile ? randomUUID() : stamp };
  // Grammars that failed to download may load next time, with nothing on disk to show it.
  if (description.canParse) await writeState(file, { version: 1, key: keyOf(description), description });
  return description;
}
