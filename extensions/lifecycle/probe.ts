/** Gathers the evidence about one workspace. Call it in our turn, so that none of our own writes can distort it. */
import type { Cancelled } from "../cgc/output.ts";
import type { Project } from "../parse/project.ts";
import { compare } from "../sync/compare.ts";
import type { WorkOptions } from "../sync/wanted.ts";
import { type Baseline, readBaseline, sameCounts, saveBaseline } from "../workspace/baseline.ts";
import { changesBetween, countOf } from "../workspace/changes.ts";
import type { Hashes } from "../workspace/scanner.ts";
import type { Currency, Evidence } from "./verdict.ts";

export interface ProbeOptions extends WorkOptions {
  /** False where holding the database for a comparison would lock out a server that needs it. */
  mayCompare: boolean;
}

export async function probe(project: Project, options: ProbeOptions): Promise<Evidence | Cancelled> {
  const { signal } = options;
  const { description } = await project.cgc.abilities();
  const database = await project.cgc.identity();
  const recorded = await readBaseline(project.folder, database);
  // The hashing is done while cgc starts, but only for a workspace that we know: another may be a whole home folder.
  // The scans below then read just what has changed meanwhile, and it is they that report a failure.
  const [stats] = await Promise.all([project.cgc.stats(signal), recorded && project.scan(signal).catch(() => {})]);

  if (stats.kind === "not-found") {
    if (recorded?.kind === "unfinished" && recorded.creating) {
      return { ...stats, currency: { by: "unfinished write", total: (await project.scan(signal)).files.size } };
    }
    await saveBaseline(project.folder, undefined);
    return stats;
  }
  if (stats.kind !== "indexed") return stats;

  const { counts } = stats;
  const { files } = await project.scan(signal);
  await project.scanner.save();
  const comparer = options.mayCompare && description?.canWrite ? description : undefined;
  const outdated =
    recorded?.kind === "held" && (!sameCounts(recorded.counts, counts) || (comparer && !recorded.verified));
  if (outdated) await saveBaseline(project.folder, undefined);
  const facts = {
    ...stats,
    hasSources: await project.hasSources(files),
    parseProblem: description?.parseProblem ?? undefined,
  };

  if (recorded && !outdated) return { ...facts, currency: currencyOf(recorded, files) };
  if (comparer) {
    const compared = await compare(project, comparer, { database, counts }, options);
    if (compared.kind !== "compared") return compared;
    if (compared.baseline) await saveBaseline(project.folder, compared.baseline);
    return { ...facts, currency: { by: "comparison", equal: compared.equal, pending: compared.pending } };
  }
  // What the index holds is unknown, but from now on a change to the files will show.
  if (counts.files > 0 || !facts.hasSources) {
    await saveBaseline(project.folder, { kind: "held", database, counts, files, verified: false });
  }
  return { ...facts, currency: { by: "nothing", total: files.size } };
}

export function currencyOf(baseline: Baseline, files: Hashes): Currency {
  if (baseline.kind === "unfinished") return { by: "unfinished write", total: files.size };
  return { by: "baseline", pending: countOf(changesBetween(baseline.files, files)), verified: baseline.verified };
}
