/** What the database holds of one workspace, as of our last write. Read and written only with its lock held. */
import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { registered } from "./registry.ts";
import type { Hashes } from "./scanner.ts";
import { readState, writeState } from "./state.ts";

export const countsSchema = z.object({ files: z.int(), functions: z.int(), classes: z.int(), modules: z.int() });
/** The four rows of `cgc stats`. */
export type Counts = z.infer<typeof countsSchema>;

export interface FinishedBaseline {
  kind: "held";
  /** Which database, written by which cgc with which settings. */
  database: string;
  counts: Counts;
  files: Hashes;
  /** False until we have written the index or compared it, and again once a write to its database may have harmed it. */
  verified: boolean;
}

interface UnfinishedBaseline {
  kind: "unfinished";
  database: string;
  /** The write was an index or a rebuild, so there is consent to create what it did not get to. */
  creating: boolean;
}

/** One file holds either kind, so no crash can leave a finished baseline beside a write that did not finish. */
export type Baseline = FinishedBaseline | UnfinishedBaseline;

/** Version 1 has the same shape. Its writer could empty a column of the database and still record `verified`. */
const VERSION = 2;

const common = { version: z.literal([1, VERSION]), database: z.string() };
const schema = z.discriminatedUnion("kind", [
  z
    .object({
      ...common,
      kind: z.literal("held"),
      counts: countsSchema,
      files: z.array(z.tuple([z.string(), z.string()])).transform((entries) => new Map(entries)),
      verified: z.boolean(),
    })
    .transform((held) => ({ ...held, verified: held.verified && held.version === VERSION })),
  z.object({ ...common, kind: z.literal("unfinished"), creating: z.boolean() }),
]);

const fileIn = (folder: string): string => join(folder, "baseline.json");

export function hasBaseline(folder: string): boolean {
  return existsSync(fileIn(folder));
}

/** What another database holds says nothing about this one. A write that was cut short always leaves doubt. */
export async function readBaseline(folder: string, database: string): Promise<Baseline | undefined> {
  const baseline = await readState(fileIn(folder), schema);
  if (baseline?.database === database) return baseline;
  return baseline?.kind === "unfinished" ? { ...baseline, creating: false } : undefined;
}

export async function saveBaseline(folder: string, baseline: Baseline | undefined): Promise<void> {
  if (!baseline) return rm(fileIn(folder), { force: true });
  const files = baseline.kind === "held" ? [...baseline.files] : undefined;
  await writeState(fileIn(folder), { ...baseline, version: VERSION, files });
}

/** Marks every baseline on this database as unverified, so that each workspace is compared with its files again. */
export async function distrustBaselines(
  stateDir: string,
  isSameDatabase: (database: string) => boolean,
): Promise<void> {
  for (const { folder } of await registered(stateDir)) {
    const baseline = await readState(fileIn(folder), schema);
    if (baseline?.kind !== "held" || !baseline.verified || !isSameDatabase(baseline.database)) continue;
    // On a full disk it can only be removed, which also has it compared.
    await saveBaseline(folder, { ...baseline, verified: false }).catch(() => saveBaseline(folder, undefined));
  }
}

export function sameCounts(a: Counts, b: Counts): boolean {
  return a.files === b.files && a.functions === b.functions && a.classes === b.classes && a.modules === b.modules;
}
