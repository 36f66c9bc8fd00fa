/** A write by cgc's own `index`, which can print success over an empty or partial graph and so has to be confirmed. */
import { rm } from "node:fs/promises";
import { extname } from "node:path";
import type { Fault } from "../cgc/faults.ts";
import type { Cancelled } from "../cgc/output.ts";
import type { Project } from "../parse/project.ts";
import type { Counts } from "../workspace/baseline.ts";
import { changesBetween } from "../workspace/changes.ts";
import type { Hashes } from "../workspace/scanner.ts";
import { UNSETTLED, writerFolder } from "./wanted.ts";

/** `passedOver` names the source files that were stored without their symbols, each with its reason. */
export type Written = { kind: "written"; counts: Counts; files: Hashes; backend?: string; passedOver?: string[] };

export async function hasSources(project: Project, files: Hashes): Promise<boolean> {
  const { languages } = await project.discovery();
  return [...files.keys()].some((path) => Object.hasOwn(languages, extname(path)));
}

/** Without grammars cgc still stores a README as a file, so it is the symbols that tell. */
export function holdsNoCode({ files, functions, classes, modules }: Counts): boolean {
  return files === 0 || functions + classes + modules === 0;
}

export async function writePlainly(
  project: Project,
  force: boolean,
  signal: AbortSignal,
): Promise<Written | { kind: "skipped" } | Fault | Cancelled> {
  const before = (await project.scan(signal)).files;
  await rm(writerFolder(project), { recursive: true, force: true }); // It would no longer describe the database.
  const reading = await project.cgc.index({ force }, signal);
  if (reading.kind !== "finished") return reading;

  const stats = await project.cgc.stats(signal);
  if (stats.kind === "not-found") return { kind: "inconclusive", detail: "cgc reported success, and stored nothing" };
  if (stats.kind !== "indexed") return stats;
  const { counts } = stats;
  const parseProblem = (await project.cgc.abilities()).description?.parseProblem;
  const sources = await hasSources(project, before);
  if (sources && parseProblem && holdsNoCode(counts))
    return { kind: "unavailable", cause: "grammars", detail: parseProblem };
  // A file with bad syntax is still stored. One that failed and is missing means that the write itself failed.
  if ((sources && counts.files === 0) || (reading.failedFiles > 0 && counts.files < before.size)) {
    return { kind: "inconclusive", detail: `cgc reported success, and stored ${counts.files} of ${before.size} files` };
  }

  // cgc read the files itself, so of one that changed meanwhile it is unknown which content it saw.
  const files = new Map(before);
  for (const path of Object.values(changesBetween(before, (await project.scan(signal)).files)).flat()) {
    files.set(path, UNSETTLED);
  }
  return { kind: "written", counts, files, backend: stats.backend };
}
