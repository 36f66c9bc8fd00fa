/** The bridge's operations on cgc's database. Each needs our lock on it (`sync/lock.ts`), and rejects with a `BridgeError`. */
import { z } from "zod";
import { type Counts, countsSchema } from "../workspace/baseline.ts";
import type { Hashes } from "../workspace/scanner.ts";
import type { RequestOptions } from "./bridge-client.ts";
import type { Cgc } from "./cgc.ts";
import { briefMessage } from "./faults.ts";

/** The graph that the workspace should have. `result` is a parse cache entry, or null for a file with no symbols. */
export interface WantedGraph {
  files: { path: string; hash: string; result: string | null }[];
  /** For the writer's own state, which may be lost at any time. */
  workDir: string;
}

export interface SyncRequest extends WantedGraph {
  /** Undefined if what the database holds is unknown. */
  held: { files: Hashes; counts: Counts } | undefined;
  /** Whether there is consent to create the index. Without it, a missing one is the error `unindexed`. */
  create: boolean;
  /** As `workDir`, for what concerns the whole database. */
  databaseDir: string;
}

const compactionSchema = z.object({ beforeBytes: z.number(), afterBytes: z.number() });
export type Compaction = z.infer<typeof compactionSchema>;

const syncedSchema = z.object({
  counts: countsSchema,
  compacted: compactionSchema.optional(),
  compactionProblem: z.string().transform(briefMessage).optional(),
});

export function syncDatabase(
  cgc: Cgc,
  { held, ...rest }: SyncRequest,
  options: RequestOptions,
): Promise<z.infer<typeof syncedSchema>> {
  const body = { ...rest, held: held ? Object.fromEntries(held.files) : null, heldCounts: held?.counts ?? null };
  return cgc.askDatabase("sync", body, syncedSchema, options);
}

const comparisonSchema = z.object({ equal: z.boolean(), differing: z.array(z.string()) });
export type DatabaseComparison = z.infer<typeof comparisonSchema>;

/** Read-only: nodes and edges, with their properties. */
export function compareDatabase(cgc: Cgc, wanted: WantedGraph, options: RequestOptions): Promise<DatabaseComparison> {
  return cgc.askDatabase("compare", wanted, comparisonSchema, options);
}

/** The roots of all the indexes in this database. */
export async function listRepositories(cgc: Cgc, signal?: AbortSignal): Promise<string[]> {
  if (cgc.hasNoDatabase) return [];
  const schema = z.object({ paths: z.array(z.string()) });
  return (await cgc.askDatabase("repositories", {}, schema, { signal, budgetMs: cgc.probeMs })).paths;
}

const tableSchema = z.object({
  columns: z.array(z.string()),
  rows: z.array(z.array(z.unknown())),
  truncated: z.boolean(),
  /** Whether the database holds this workspace at all. */
  indexed: z.boolean(),
});
export type QueryResult = z.infer<typeof tableSchema>;

/**
 * Read-only Cypher with `$root` bound. The error codes `refused`, `query` and `timeout` are the query's own fault, and
 * `unindexed` says that there is no database.
 */
export function queryDatabase(
  cgc: Cgc,
  query: { cypher: string; maxRows: number; timeoutMs: number },
  signal?: AbortSignal,
): Promise<QueryResult> {
  return cgc.askDatabase("query", query, tableSchema, { signal, budgetMs: cgc.probeMs + query.timeoutMs });
}
