/** The six states, and the pure rule that picks one. */
import { type Fault, grammarFault, type UnavailableCause } from "../cgc/faults.ts";
import { plural } from "../text.ts";
import type { Counts } from "../workspace/baseline.ts";

export type Verdict =
  | { state: "clean"; verified: boolean }
  | { state: "unindexed" }
  | { state: "drift"; detail: string; pending: number }
  | { state: "corrupt"; cause: "reported" | "unopenable" | "inconclusive"; detail: string }
  | { state: "busy" }
  | { state: "unavailable"; cause: UnavailableCause; detail: string };

export type State = Verdict["state"];
export type VerdictOf<S extends State> = Extract<Verdict, { state: S }>;

/** How the files on disk relate to what the database holds. `total` counts those on disk. */
export type Currency =
  | { by: "baseline"; pending: number; verified: boolean }
  | { by: "comparison"; equal: boolean; pending: number }
  | { by: "unfinished write"; total: number }
  | { by: "nothing"; total: number };

export type Evidence =
  | Fault
  | { kind: "not-found"; currency?: Currency & { by: "unfinished write" } }
  | {
      kind: "indexed";
      counts: Counts;
      backend: string | undefined;
      hasSources: boolean;
      /** Why a one-file parse failed, if it did. */
      parseProblem: string | undefined;
      currency: Currency;
    };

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
      return evidence.currency ? classifyCurrency(evidence.currency) : { state: "unindexed" };
    case "indexed": {
      const { counts, hasSources, parseProblem, currency } = evidence;
      const grammars = hasSources && grammarFault(counts, parseProblem);
      if (grammars) return classify(grammars);
      if (hasSources && counts.files === 0 && currency.by === "nothing") {
        return { state: "drift", detail: "the index holds no files", pending: currency.total };
      }
      return classifyCurrency(currency);
    }
  }
}

export function classifyCurrency(currency: Currency): VerdictOf<"clean" | "drift"> {
  switch (currency.by) {
    case "unfinished write":
      return { state: "drift", detail: "the last write did not finish", pending: currency.total };
    case "nothing":
      return { state: "clean", verified: false };
    case "comparison":
      if (currency.equal) return { state: "clean", verified: true };
      return { state: "drift", detail: "the index differs from a fresh parse", pending: currency.pending };
    case "baseline":
      if (currency.pending === 0) return { state: "clean", verified: currency.verified };
      return { state: "drift", detail: `${plural(currency.pending, "file")} changed`, pending: currency.pending };
  }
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
