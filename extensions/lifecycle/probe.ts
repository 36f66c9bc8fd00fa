/** Gathers the evidence about one workspace. Hold the database's lock, so that none of our own writes can distort it. */
import type { Cancelled } from "../cgc/output.ts";
import { compareWithFreshParse } from "../sync/compare.ts";
import type { Project } from "../sync/project.ts";
import type { WorkOptions } from "../sync/wanted-graph.ts";
import { type Baseline, readBaseline, sameCounts, saveBaseline } from "../workspace/baseline.ts";
import type { Hashes } from "../workspace/scanner.ts";
import { type Evidence, freshnessOf } from "./verdict.ts";

export interface ProbeOptions extends WorkOptions {
  /** False where holding the database for a comparison would lock out a server that needs it. */
  mayCompare: boolean;
}

export interface ProbeFindings {
  evidence: Evidence | Cancelled;
  /** The one scan that the evidence rests on. */
  files?: Hashes;
  /** What should become of the stored baseline. */
  baseline: Baseline | "keep" | "discard";
}

/** Saves nothing: `saveFindings` does. */
export async function probe(project: Project, options: ProbeOptions): Promise<ProbeFindings> {
  const { signal } = options;
  const { description } = await project.cgc.capabilities();
  const database = await project.cgc.identity();
  const recorded = await readBaseline(project.folder, database);
  // The hashing is done while cgc starts, but only for a workspace that we know: another may be a whole home folder.
  const earlyScan = recorded && project.scan(signal);
  const [stats] = await Promise.all([project.cgc.stats(signal), earlyScan?.catch(() => {})]);
  const scan = async (): Promise<Hashes> => (await (earlyScan ?? project.scan(signal))).files;

  if (stats.kind === "not-found") {
    const wasBeingCreated = recorded?.kind === "unfinished" && recorded.creating;
    if (!wasBeingCreated) return { evidence: stats, baseline: "discard" };
    const files = await scan();
    return {
      evidence: { ...stats, freshness: { by: "unfinished write", total: files.size } },
      files,
      baseline: "keep",
    };
  }
  if (stats.kind !== "indexed") return { evidence: stats, baseline: "keep" };

  const { counts } = stats;
  const files = await scan();
  const hasSources = await project.hasSources(files);
  const facts = { ...stats, hasSources, parseProblem: description?.parseProblem ?? undefined };
  const isRefuted = recorded?.kind === "held" && !sameCounts(recorded.counts, counts);
  const known = isRefuted ? undefined : recorded;
  const needsProof = !known || (known.kind === "held" && !known.verified);

  if (needsProof && options.mayCompare && description?.canWrite) {
    const compared = await compareWithFreshParse(project, description, { database, counts }, { ...options, files });
    if (compared.kind !== "compared") return { evidence: compared, baseline: isRefuted ? "discard" : "keep" };
    const { equal, pending, baseline } = compared;
    const freshness = { by: "comparison", equal, pending, verified: baseline?.verified ?? false } as const;
    return { evidence: { ...facts, freshness }, files, baseline: baseline ?? "discard" };
  }
  if (known) return { evidence: { ...facts, freshness: freshnessOf(known, files) }, files, baseline: "keep" };

  // What the index holds is unknown, but from now on a change to the files will show.
  const isEmptyIndex = counts.files === 0 && hasSources;
  return {
    evidence: { ...facts, freshness: { by: "nothing", total: files.size } },
    files,
    baseline: isEmptyIndex ? "discard" : { kind: "held", database, counts, files, verified: false },
  };
}

/** Call it under the same hold of the lock as the probe. */
export async function saveFindings(project: Project, { files, baseline }: ProbeFindings): Promise<void> {
  if (baseline !== "keep") await saveBaseline(project.folder, baseline === "discard" ? undefined : baseline);
  if (files) await project.scanner.save();
}
