/** How a write can end. */
import type { Compaction } from "../cgc/database.ts";
import type { Fault } from "../cgc/faults.ts";
import type { Cancelled } from "../cgc/output.ts";
import type { Counts } from "../workspace/baseline.ts";
import type { Hashes } from "../workspace/scanner.ts";
import type { SkippedFile } from "./wanted-graph.ts";

export interface Written {
  kind: "written";
  counts: Counts;
  files: Hashes;
  backend?: string;
  /** False if it builds on an index that was never compared, or if the parser crashed or hung on a file. */
  verified: boolean;
  passedOver?: SkippedFile[];
  /** Which grammar did not load. Its files are still pending. */
  unloaded?: string;
  /** The database's file was found bloated, and was rewritten first. */
  compacted?: Compaction;
  /** Why the database's file, which has outgrown its data, could not be rewritten. */
  compactionProblem?: string;
}

export type WriteResult =
  | Written
  /** `cgc index .` found an index with enough files and did nothing, which is not a sync. */
  | { kind: "skipped" }
  | { kind: "needs-rebuild"; why: string }
  /** The index has been deleted since the probe, and a sync has no consent to create one. */
  | { kind: "not-found" }
  | Fault
  | Cancelled;
