/** What a request passed through: the counts of the coverage, in the order of the first calls. */
import type { SourceLine } from "../debug/scripts.ts";
import type { CoveredFunction, LineRange } from "./coverage.ts";
import type { FirstCall } from "./first-calls.ts";

export interface ExecutedFunction {
  name: string;
  place: SourceLine;
  /** Both are undefined where they were not counted. */
  calls?: number;
  notTaken?: LineRange[];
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
  const steps = new Set<ExecutedFunction>();
  for (const { script, location, mayBeLate } of firstCalls) {
    const offset = (await script.text()).offsetOf(location);
    const innermost = byScript.get(script)?.findLast(({ start, end }) => start <= offset && offset < end);
    if (innermost && !(mayBeLate && innermost.calls > 1)) steps.add(innermost);
  }
  return [...steps];
}

export function uncounted(firstCalls: FirstCall[]): ExecutedFunction[] {
  return firstCalls.flatMap(({ script, name, location }) => {
    const place = script.writtenPlace(location);
    return place ? [{ name, place }] : [];
  });
}
