/** Compares the database with a fresh parse, read-only. Call it with the database's lock held. It saves nothing. */
import { BridgeError } from "../cgc/bridge-client.ts";
import { compareDatabase } from "../cgc/database.ts";
import type { Description } from "../cgc/description.ts";
import type { Fault } from "../cgc/faults.ts";
import type { Cancelled } from "../cgc/output.ts";
import type { Counts, FinishedBaseline } from "../workspace/baseline.ts";
import type { Project } from "./project.ts";
import { type WorkOptions, withWantedGraph } from "./wanted-graph.ts";

export interface Compared {
  kind: "compared";
  equal: boolean;
  /** How many files the database holds differently. */
  pending: number;
  /** The baseline for an index that proved equal, so that it is compared only once. */
  baseline: FinishedBaseline | undefined;
}

export async function compareWithFreshParse(
  project: Project,
  description: Description,
  index: { database: string; counts: Counts },
  options: WorkOptions,
): Promise<Compared | Fault | Cancelled> {
  try {
    return await withWantedGraph(project, description, options, async (parsed): Promise<Compared | Fault> => {
      if (parsed.unloaded) return { kind: "unavailable", cause: "grammars", detail: parsed.unloaded.detail };
      const { equal, differing } = await compareDatabase(project.cgc, parsed.wanted, options);
      const verified = parsed.broken.length === 0;
      const baseline = equal ? { kind: "held" as const, ...index, files: parsed.hashes, verified } : undefined;
      return { kind: "compared", equal, pending: differing.length, baseline };
    });
  } catch (error) {
    if (error instanceof BridgeError) return error.reading;
    throw error;
  }
}
