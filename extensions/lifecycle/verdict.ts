/** The six states, and the pure rule that picks one. */
import { type Fault, grammarFault, NOT_INSTALLED, type UnavailableCause } from "../cgc/faults.ts";
import { plural } from "../text.ts";
import type { Baseline, Counts } from "../workspace/baseline.ts";
import { changesBetween, countOf } from "../workspace/changes.ts";
import type { Hashes } from "../workspace/scanner.ts";

export type Verdict =
  | { state: "clean"; verified: boolean }
  | { state: "unindexed" }
  | { state: "drift"; detail: string; pending: number }
  | { state: "corrupt"; cause: "reported" | "unopenable" | "inconclusive"; detail: string }
  | { state: "busy" }
  | { state: "unavailable"; cause: UnavailableCause | "workspace"; detail: string };

export type IndexState = Verdict["state"];
export type VerdictOf<S extends IndexState> = Extract<Verdict, { state: S }>;

/** How the files on disk relate to what the database holds. `total` counts those on disk. */
export type Freshness =
  | { by: "baseline"; pending: number; verified: boolean }
  | { by: "comparison"; equal: boolean; pending: number; verified: boolean }
  | { by: "unfinished write"; total: number }
  | { by: "nothing"; total: number };

export type Evidence =
  | Fault
  | { kind: "not-found"; freshness?: Freshness & { by: "unfinished write" } }
  | {
      kind: "indexed";
      counts: Counts;
      backend: string | undefined;
      hasSources: boolean;
      /** Why a one-file parse failed, if it did. */
      parseProblem: string | undefined;
      freshness: Freshness;
    };

export function freshnessOf(baseline: Baseline, files: Hashes): Freshness {
  if (baseline.kind === "unfinished") return { by: "unfinished write", total: files.size };
  return { by: "baseline", pending: countOf(changesBetween(baseline.files, files)), verified: baseline.verified };
}

export function classify(evidence: Evidence): Verdict {
  switch (evidence.kind) {
    case "locked":
      return { state: "busy" };
    case "unavailable":
      return { state: "unavailable", cause: evidence.cause, detail: evidence.detail };
    case "damaged":
      return { state: "corrupt", cause: evidence.opens ? "reported" : "unopenable", detail: evidence.detail };
    case "inconclusive":
      return { state: "corrupt", cause: "inconclusive", detail: evidence.detail };
    case "not-found":
      return evidence.freshness ? classifyFreshness(evidence.freshness) : { state: "unindexed" };
    case "indexed": {
      const { counts, hasSources, parseProblem, freshness } = evidence;
      const grammars = hasSources && grammarFault(counts, parseProblem);
      if (grammars) return classify(grammars);
      if (hasSources && counts.files === 0 && freshness.by === "nothing") {
        return { state: "drift", detail: "the index holds no files", pending: freshness.total };
      }
      return classifyFreshness(freshness);
    }
  }
}

export function classifyFreshness(freshness: Freshness): VerdictOf<"clean" | "drift"> {
  switch (freshness.by) {
    case "unfinished write":
      return { state: "drift", detail: "the last write did not finish", pending: freshness.total };
    case "nothing":
      return { state: "clean", verified: false };
    case "comparison":
      if (freshness.equal) return { state: "clean", verified: freshness.verified };
      return { state: "drift", detail: "the index differs from a fresh parse", pending: freshness.pending };
    case "baseline":
      if (freshness.pending === 0) return { state: "clean", verified: freshness.verified };
      return { state: "drift", detail: `${plural(freshness.pending, "file")} changed`, pending: freshness.pending };
  }
}

export function isNotInstalled(verdict: Verdict | undefined): boolean {
  return verdict?.state === "unavailable" && verdict.detail === NOT_INSTALLED;
}

/** What a person or the model is told that the state is. An inconclusive check is no evidence of damage. */
export function stateName(verdict: Verdict): IndexState | "unknown" {
  const isInconclusive = verdict.state === "corrupt" && verdict.cause === "inconclusive";
  return isInconclusive ? "unknown" : verdict.state;
}

/** Why the workspace is in this state. Undefined for a clean one that is verified. */
export function causeOf(verdict: Verdict): string | undefined {
  switch (verdict.state) {
    case "clean":
      return verdict.verified ? undefined : "the index is healthy, but has not been compared with the files";
    case "unindexed":
      return "this workspace has no index";
    case "busy":
      return "another cgc process holds the database";
    case "corrupt":
      return verdict.cause === "inconclusive" ? `the check was inconclusive: ${verdict.detail}` : verdict.detail;
    default:
      return verdict.detail;
  }
}
