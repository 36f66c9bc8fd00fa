/** What a request passed through: the counts of the coverage, in the order of the first calls. */
import type { Place } from "../debug/scripts.ts";
import type { Covered, Lines } from "./coverage.ts";
import type { FirstCall } from "./first-calls.ts";

export interface Step {
  name: string;
  place: Place;
  /** Both are undefined where they were not counted. */
  calls?: number;
  notTaken?: Lines[];
}

export interface Passage {
  ordered: Step[];
  /** They ran, but their first call was not seen. */
  unordered: Step[];
  /** False if the counters were not read, as when the server died first. */
  isCounted: boolean;
  /** Whether some functions were not watched for their first call. */
  isCutShort: boolean;
}

export async function inOrder(covered: Covered[], firstCalls: FirstCall[]): Promise<Step[]> {
  const byScript = Map.groupBy(covered, ({ script }) => script);
  const steps = new Set<Step>();
  for (const { script, location, mayBeLate } of firstCalls) {
    const offset = (await script.text()).offsetOf(location);
    const innermost = byScript.get(script)?.findLast(({ start, end }) => start <= offset && offset < end);
    if (innermost && !(mayBeLate && innermost.calls > 1)) steps.add(innermost);
  }
  return [...steps];
}

export function uncounted(firstCalls: FirstCall[]): Step[] {
  return firstCalls.flatMap(({ script, name, location }) => {
    const place = script.writtenPlace(location);
    return place ? [{ name, place }] : [];
  });
}
