/** What can be seen of an index without cgc: the files against the baseline, and the database's own file. */
import { statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { isSingleFile } from "../cgc/description.ts";
import type { Project } from "../parse/project.ts";
import { readBaseline } from "../workspace/baseline.ts";
import { statOf } from "../workspace/stamp.ts";
import type { Scan } from "./machine/state.ts";
import { freshnessOf, type Verdict } from "./verdict.ts";

export async function rescan(project: Project, verdict: Verdict | undefined, signal: AbortSignal): Promise<Scan> {
  requireFolder(project.root);
  const databaseFile = await databaseFileOf(project);
  const baseline = await readBaseline(project.folder, await project.cgc.identity());
  // A folder that is not known to have an index may be a whole home folder.
  if (!baseline && verdict?.state !== "drift") return { databaseFile };
  const { files } = await project.scan(signal);
  return { databaseFile, files, freshness: baseline && freshnessOf(baseline, files) };
}

/** A child cannot start in a folder that has gone, which would look as though cgc itself were missing. */
export function requireFolder(root: string): void {
  statSync(root);
}

/** A mark that lasts as long as the database's file does. Undefined for a server, or if there is no file. */
export async function databaseFileOf(project: Project): Promise<string | undefined> {
  const { description } = await project.cgc.abilities();
  const stats = description && isAbsolute(description.location) ? statOf(description.location) : undefined;
  if (!stats) return undefined;
  // FalkorDB Lite replaces its file at every save, so there only its absence means anything.
  return isSingleFile(description?.backend) ? `${stats.ino} ${stats.birthtimeMs}` : "present";
}
