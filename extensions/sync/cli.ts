/** A write by cgc's own `index`, which can print success over an empty or partial graph and so has to be confirmed. */
import { rm } from "node:fs/promises";
import { grammarFault } from "../cgc/faults.ts";
import { changesBetween } from "../workspace/changes.ts";
import type { Hashes } from "../workspace/scanner.ts";
import type { Project } from "./project.ts";
import type { WriteResult } from "./result.ts";
import { UNSETTLED, writerFolder } from "./wanted-graph.ts";

export async function writeThroughCli(
  project: Project,
  force: boolean,
  { files: before, signal }: { files: Hashes; signal: AbortSignal },
): Promise<WriteResult> {
  await rm(writerFolder(project), { recursive: true, force: true }); // It would no longer describe the database.
  const reading = await project.cgc.index({ force }, signal);
  if (reading.kind !== "finished") return reading;

  const stats = await project.cgc.stats(signal);
  if (stats.kind === "not-found") return { kind: "inconclusive", detail: "cgc reported success, and stored nothing" };
  // Not `locked`, which would say that the database is untouched.
  if (stats.kind === "locked")
    return { kind: "inconclusive", detail: "another cgc process took the database before the index was confirmed" };
  if (stats.kind !== "indexed") return stats;
  const { counts } = stats;
  const sources = await project.hasSources(before);
  const grammars = sources && grammarFault(counts, (await project.cgc.capabilities()).description?.parseProblem);
  if (grammars) return grammars;
  // A file with bad syntax is still stored. One that failed and is missing means that the write itself failed.
  if ((sources && counts.files === 0) || (reading.failedFiles > 0 && counts.files < before.size)) {
    return { kind: "inconclusive", detail: `cgc reported success, and stored ${counts.files} of ${before.size} files` };
  }

  // cgc read the files itself, so of one that changed meanwhile it is unknown which content it saw.
  const files = new Map(before);
  for (const path of Object.values(changesBetween(before, (await project.scan(signal)).files)).flat()) {
    files.set(path, UNSETTLED);
  }
  return { kind: "written", counts, files, backend: stats.backend, verified: true };
}
