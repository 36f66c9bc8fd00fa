/** The code that a map knows nothing of. */
import { posix } from "node:path";
import { failedToParse } from "../../code/read/facts.ts";
import { isWithin } from "../../code/testing/project.ts";
import { Pace } from "../../workspace/pace.ts";
import { inline } from "../layout.ts";
import { hasCodeExtension } from "../live/file-types.ts";
import type { View } from "../live/view.ts";
import { Tally } from "./tally.ts";

const MAX_EXTENSIONS = 4;

/** The programs and templates below a path that have no parser, or that it failed on. */
export function unparsedIn(view: View, folder: string): Promise<string[]> {
  return new Pace(view.signal).filter(view.files.keys(), (path) => {
    if (!isWithin(folder, path) || view.pending.has(path)) return false;
    const facts = view.facts.get(path);
    return facts ? failedToParse(facts) : hasCodeExtension(path) && !view.generated.has(path);
  });
}

/** "12 .sh, 3 .lua". */
export function byExtension(paths: string[]): string {
  const counts = Tally.of(paths.map((path) => posix.extname(path) || posix.basename(path))).ranked();
  return inline(
    counts.map(([extension, count]) => `${count} ${extension}`),
    MAX_EXTENSIONS,
  );
}
