/** Where a definition is used, and what some code uses. Only the uses that bear one of its names are ever linked. */
import { hasOwnMatches, mayMean, namesLike, usesName } from "./aliases.ts";
import { calledNames, directCalls } from "./callers.ts";
import { byPlace, Lines } from "./lines.ts";
import { type Definition, isField, type Reference, type References, type ResolvedUse } from "./model.ts";
import { type LinkJob, paced } from "./pace.ts";
import type { Rules } from "./rules.ts";
import { filesUsing, type LinkedUse, linkedUse, type UsesOfName, unlinkedUsesIn, usesOf } from "./uses-by-name.ts";
import type { Workspace } from "./workspace.ts";

export async function references(job: LinkJob, definition: Definition): Promise<References> {
  const { workspace } = job;
  const rules = workspace.files.get(definition.path)?.rules;
  if (!rules) return { linked: [], byName: [] };
  // A call looks through a field, so its calls are linked as uses. Any other definition shares them with `callers`.
  const calls = isField(definition) ? { linked: [], byName: [] } : await directCalls(job, definition);
  const extent = isField(definition) ? "with calls" : "without calls";
  const found: UsesOfName[] = [];
  for (const name of calledNames(workspace, definition)) found.push(await usesOf(job, name, rules.family, extent));

  const seen = new Lines();
  const others = found.flatMap(({ byTarget }) => byTarget.get(definition) ?? []).map(({ site }) => site);
  const linked = onePerLine([...calls.linked, ...others, ...(await usesOfAccessors(job, definition))], seen);
  const open = openSites(workspace, definition, rules, found, calls.byName);
  const overlaps = linked.some((site) => open.lines.has(site));
  return { linked, byName: overlaps ? open.sites.filter((site) => !seen.has(site)) : open.sites };
}

/** A generated accessor has no definition, so its uses are the lookups of its name that fail in the field's type. */
async function usesOfAccessors(job: LinkJob, field: Definition): Promise<Reference[]> {
  const file = job.workspace.files.get(field.path);
  if (!file) return [];
  const open: LinkedUse[][] = [];
  for (const name of file.rules.accessorsOf?.(field, file.facts) ?? []) {
    open.push((await usesOf(job, name, file.rules.family, "with calls")).open);
  }
  return open
    .flat()
    .filter(({ missing }) => missing?.types.some((type) => type === field.owner))
    .map(({ site }) => site);
}

/** Hundreds of namesakes may have the same long list, so they share it. */
function openSites(
  workspace: Workspace,
  definition: Definition,
  rules: Rules,
  found: UsesOfName[],
  calls: readonly Reference[],
) {
  const needsReceiver = (isField(definition) || definition.kind === "method") && !rules.implicitThis;
  const mayMeanIt = ({ site, isPlain, isCandidate }: LinkedUse): boolean => {
    if (!isCandidate || (site.kind === "key" && !isField(definition))) return false;
    return !(isPlain && needsReceiver) && mayMean(workspace, site, definition);
  };
  const key = hasOwnMatches(workspace, definition) ? definition : [...calledNames(workspace, definition)].join();
  return workspace.answers.get(`open uses ${rules.family} ${definition.kind}`, key, () => {
    const lines = new Lines();
    const others = found.flatMap(({ open }) => open.filter(mayMeanIt)).map(({ site }) => site);
    return { sites: onePerLine([...calls, ...others], lines), lines };
  });
}

/** One site for each line that `seen` does not hold yet: its call, if it has one. */
function onePerLine(sites: Reference[], seen: Lines): Reference[] {
  const callsFirst = [...sites.filter(({ kind }) => kind === "call"), ...sites.filter(({ kind }) => kind !== "call")];
  return callsFirst.filter((site) => seen.add(site)).sort(byPlace);
}

export function uses(job: LinkJob, definition: Definition): Promise<ResolvedUse[]> {
  const { workspace } = job;
  return workspace.answers.getAsync("uses", definition, () => {
    const file = workspace.files.get(definition.path);
    const holds = (line: number): boolean =>
      isField(definition)
        ? definition.startLine <= line && line <= definition.endLine
        : file?.definitionAt(line) === definition;
    const unlinkedUses = file ? unlinkedUsesIn(file).filter(({ line }) => holds(line)) : [];
    return paced(job, unlinkedUses, (unlinked) => [linkedUse(workspace, unlinked)]);
  });
}

export function usesIn(job: LinkJob, path: string, name?: string): Promise<ResolvedUse[]> {
  const file = job.workspace.files.get(path);
  return paced(job, file ? unlinkedUsesIn(file, name) : [], (unlinked) => [linkedUse(job.workspace, unlinked)]);
}

export async function otherUsesIn(job: LinkJob, path: string, name: string): Promise<ResolvedUse[]> {
  const family = job.workspace.files.get(path)?.rules.family;
  return family ? ((await usesOf(job, name, family, "without calls")).byPath.get(path) ?? []) : [];
}

export async function unresolved(job: LinkJob, name: string): Promise<ResolvedUse[]> {
  const { workspace } = job;
  const isLost = ({ site, targets, missing }: LinkedUse): boolean =>
    targets.length === 0 && (missing?.name === name || usesName(workspace, site, name));
  const lost: LinkedUse[][] = [];
  for (const each of namesLike(workspace, name)) {
    for (const family of new Set(filesUsing(workspace, each).map(({ rules }) => rules.family))) {
      lost.push((await usesOf(job, each, family, "with calls")).open.filter(isLost));
    }
  }
  return lost.flat().sort((a, b) => byPlace(a.site, b.site));
}
