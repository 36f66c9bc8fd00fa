/** The functions that a request ran: the coverage's counts, put in the order of first calls. */
import type { SourceLine } from "../debug/scripts.ts";
import type { BranchLines, CoveredFunction } from "./coverage.ts";
import type { FirstCall } from "./first-calls.ts";

export interface ExecutedFunction {
  name: string;
  place: SourceLine;
  /** Both are undefined where they were not counted. */
  calls?: number;
  notTaken?: BranchLines[];
}

export interface ExecutedFunctions {
  ordered: ExecutedFunction[];
  /** They ran, but their first call was not seen. */
  unordered: ExecutedFunction[];
  /** False if the counters were not read, as when the server died first. */
  isCounted: boolean;
  /** Whether some functions were not watched for their first call. */
  isCutShort: boolean;
}

export async function inOrder(covered: CoveredFunction[], firstCalls: FirstCall[]): Promise<ExecutedFunction[]> {
  const byScript = Map.groupBy(covered, ({ script }) => script);
  const ordered = new Set<ExecutedFunction>();
  for (const { script, location, mayBeLate } of firstCalls) {
    const offset = (await script.text()).offsetOf(location);
    const innermost = byScript.get(script)?.findLast(({ start, end }) => start <= offset && offset < end);
    if (!innermost) continue;
    const mayHaveRunEarlier = mayBeLate && innermost.calls > 1;
    if (!mayHaveRunEarlier) ordered.add(innermost);
  }
  return [...ordered];
}

export function uncounted(firstCalls: FirstCall[]): ExecutedFunction[] {
  return firstCalls.flatMap(({ script, name, location }) => {
    const place = script.writtenPlace(location);
    return place ? [{ name, place }] : [];
  });
}
