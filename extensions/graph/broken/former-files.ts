/** Asks the graph as it would be with other versions of some files. */
import { type FileFacts, isParsed } from "../../code/read/facts.ts";
import { Tables } from "../../code/read/tables.ts";
import type { View } from "../live/view.ts";

/**
 * A file without facts, such as a style sheet, is put in as an empty one: an import can lead to it all the same.
 * One that is null is taken out.
 */
export async function withFiles<T>(
  { graph, facts }: View,
  files: ReadonlyMap<string, FileFacts | null | undefined>,
  work: () => Promise<T>,
): Promise<T> {
  const empty = new Tables().facts("");
  try {
    for (const [path, given] of files) {
      if (given === null) graph.delete(path);
      else graph.set(path, isParsed(given) ? given : empty);
    }
    return await work();
  } finally {
    for (const path of files.keys()) {
      const present = facts.get(path);
      if (present) graph.set(path, present);
      else graph.delete(path);
    }
  }
}
