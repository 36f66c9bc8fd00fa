/** Any cgc command creates Ladybug's file, and one that is killed meanwhile leaves a file that never opens. */
import { stat } from "node:fs/promises";
import { codeOf } from "../text.ts";
import type { Description } from "./description.ts";

/** True only where it is certain that there is no database yet. In any doubt, cgc has to be asked. */
export async function wouldCreateLadybugFile({ backend, location, canWrite }: Description): Promise<boolean> {
  // With a cgc that we cannot write for, the location is not proved to be the one that it uses.
  if (backend !== "ladybugdb" || !canWrite) return false;
  // A write-ahead log without its file is damage.
  return (await isAbsentOrEmpty(location)) && (await isAbsentOrEmpty(`${location}.wal`));
}

function isAbsentOrEmpty(file: string): Promise<boolean> {
  return stat(file).then(
    (stats) => stats.isFile() && stats.size === 0,
    (error) => codeOf(error) === "ENOENT",
  );
}
