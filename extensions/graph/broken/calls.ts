/** The calls whose arguments no longer fit what they reach. */
import type { View } from "../live/view.ts";
import type { BreakFindings } from "./broken.ts";
import type { Comparison } from "./comparison.ts";

/** The calls of a removed override or constructor, which now reach something else. */
export async function callsLeftToBases(
  { graph, workBudget }: View,
  { removals, versions }: Comparison,
): Promise<BreakFindings> {
  const found: BreakFindings = { breaks: [], unfollowed: [] };
  for (const { definition: on, holder } of removals) {
    const isReplaced = on.kind === "constructor" || (on.kind === "method" && graph.named(on.name).length > 0);
    const type = holder && graph.inFile(holder.path).find((each) => each.qualifiedName === holder.qualifiedName);
    const former = versions.get(on.path)?.before.signatures.get(on.qualifiedName);
    if (!isReplaced || !type || !former) continue;
    const called = on.kind === "constructor" ? type : on;
    if (!workBudget.mayLink(called, ["callers"])) {
      found.unfollowed.push(on.qualifiedName);
      continue;
    }
    for (const site of await graph.mismatchedCallsWithout(type, on, former)) {
      found.breaks.push({ ...site, name: called.name, kind: "call", cause: `${on.qualifiedName} is gone`, on });
    }
  }
  return found;
}

export async function callsWithWrongArguments(
  { graph, workBudget }: View,
  { signatures, edits }: Comparison,
): Promise<BreakFindings> {
  const older = new Map([...edits].map(([path, { before }]) => [path, before]));
  const found: BreakFindings = { breaks: [], unfollowed: [] };
  for (const { after, former, isRewrapped } of signatures) {
    const on = former && graph.inFile(after.path).find(({ qualifiedName }) => qualifiedName === after.qualifiedName);
    if (!on) continue;
    if (!workBudget.mayLink(on, ["callers"])) {
      found.unfollowed.push(on.qualifiedName);
      continue;
    }
    const cause = `${on.qualifiedName} has a new signature`;
    const name = (on.kind === "constructor" && on.owner?.name) || on.name;
    for (const site of await graph.mismatchedCalls(on, former, older)) {
      found.breaks.push({ ...site, name, kind: "call", cause, on, isCertain: site.isCertain && !isRewrapped });
    }
  }
  return found;
}
