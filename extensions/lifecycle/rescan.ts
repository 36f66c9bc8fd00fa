/** What can be seen of an index without cgc: the files against the baseline, and the database's own file. */
import { statSync } from "node:fs";
import type { Project } from "../sync/project.ts";
import { readBaseline } from "../workspace/baseline.ts";
import { databaseIdOf } from "./database-file.ts";
import type { Scan } from "./machine/state.ts";
import { freshnessOf, type Verdict } from "./verdict.ts";

export async function rescan(project: Project, verdict: Verdict | undefined, signal: AbortSignal): Promise<Scan> {
  requireFolder(project.root);
  const databaseId = await databaseIdOf(project);
  const baseline = await readBaseline(project.folder, await project.cgc.identity());
  // A folder that is not known to have an index may be a whole home folder.
  if (!baseline && verdict?.state !== "drift") return { databaseId };
  const { files } = await project.scan(signal);
  return { databaseId, files, freshness: baseline && freshnessOf(baseline, files) };
}

/** A child cannot start in a folder that has gone, which would look as though cgc itself were missing. */
export function requireFolder(root: string): void {
  statSync(root);
}
