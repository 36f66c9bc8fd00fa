/** Who calls a definition, and what it calls. Only the calls that are written with one of its names are ever linked. */
import type { InlineHandler } from "../routes/model.ts";
import { hasOwnMatches, mayMean, namesFor } from "./aliases.ts";
import { type CallsOfName, callsOf, type LinkedCall, linkedCall } from "./calls-by-name.ts";
import { overridden, typesHolding } from "./hierarchy.ts";
import { instanceCalls } from "./invocations.ts";
import { byPlace, Lines } from "./lines.ts";
import type { Callee, Callers, Definition, References } from "./model.ts";
import { type LinkJob, paced } from "./pace.ts";
import type { Workspace } from "./workspace.ts";

/** The names that a call of this definition may be written with. */
export function calledNames(workspace: Workspace, definition: Definition): Set<string> {
  const names = namesFor(workspace, definition);
  const { delegate, inferredType } = workspace.files.get(definition.path)?.rules.protocol ?? {};
  if (delegate && definition.kind === "constructor") names.add(delegate);
  if (inferredType && (definition.kind === "class" || definition.kind === "struct")) names.add(inferredType);
  return names;
}

async function callsByAnyName(job: LinkJob, definition: Definition): Promise<CallsOfName[]> {
  const family = job.workspace.files.get(definition.path)?.rules.family;
  if (!family) return [];
  const found: CallsOfName[] = [];
  for (const name of calledNames(job.workspace, definition)) found.push(await callsOf(job, name, family));
  return found;
}

function callsReaching(calls: CallsOfName[], target: Definition): LinkedCall[] {
  return calls.flatMap(({ byTarget }) => byTarget.get(target) ?? []);
}

/** One site for each line that `seen` does not hold yet. */
function sitesOf(calls: LinkedCall[], seen = new Lines()): LinkedCall[] {
  return calls.filter((call) => seen.add(call)).sort(byPlace);
}

/** A definition's callers as references, without the indirect ones. */
export async function directCalls(job: LinkJob, definition: Definition): Promise<References> {
  const calls = await callsByAnyName(job, definition);
  const linked = [...callsReaching(calls, definition), ...(await instanceCalls(job, definition))];
  return { linked, byName: openCalls(job.workspace, definition, calls).sites };
}

export async function callers(job: LinkJob, definition: Definition): Promise<Callers> {
  const { workspace } = job;
  const { kind } = definition;
  const calls = await callsByAnyName(job, definition);
  const seen = new Lines();
  const linked = sitesOf([...callsReaching(calls, definition), ...(await instanceCalls(job, definition))], seen);

  const indirect: Callers["indirect"] = [];
  for (const via of kind === "constructor" ? typesHolding(workspace, definition) : []) {
    const constructions = callsReaching(await callsByAnyName(job, via), via);
    const mayRunIt = constructions.filter(({ constructors }) => constructors?.includes(definition) ?? true);
    indirect.push({ via, sites: sitesOf(mayRunIt, seen) });
  }
  for (const via of kind === "method" ? overridden(workspace, definition) : []) {
    const dispatched = callsReaching(calls, via).filter(({ isSuper }) => !isSuper);
    indirect.push({ via, sites: sitesOf(dispatched, seen) });
  }

  const open = openCalls(workspace, definition, calls);
  const overlaps = [linked, ...indirect.map(({ sites }) => sites)].flat().some((site) => open.lines.has(site));
  const byName = overlaps ? open.sites.filter((site) => !seen.has(site)) : open.sites;
  return { linked, byName, indirect: indirect.filter(({ sites }) => sites.length > 0) };
}

/** The calls that match only by name. Thousands of definitions may have one name, so they share the list. */
function openCalls(workspace: Workspace, definition: Definition, calls: CallsOfName[]) {
  const family = workspace.files.get(definition.path)?.rules.family;
  const key = hasOwnMatches(workspace, definition) ? definition : [...calledNames(workspace, definition)].join();
  const delegate = workspace.files.get(definition.path)?.rules.protocol.delegate;
  return workspace.answers.get(`open ${family}`, key, () => {
    const lines = new Lines();
    const mayMeanIt = (call: LinkedCall): boolean =>
      call.isCandidate && (call.name === delegate || mayMean(workspace, call, definition));
    return { sites: sitesOf(calls.flatMap(({ open }) => open).filter(mayMeanIt), lines), lines };
  });
}

export function callees(job: LinkJob, definition: Definition): Promise<Callee[]> {
  const { workspace } = job;
  return workspace.answers.getAsync("callees", definition, () => {
    const file = workspace.files.get(definition.path);
    const calls = (file?.calls ?? []).filter(({ name, line }) => name && file?.definitionAt(line) === definition);
    calls.sort((a, b) => a.at - b.at);
    return paced(job, calls, (call) => [calleeOf(workspace, linkedCall(workspace, call))]);
  });
}

export function calleesIn(job: LinkJob, { path, at: start }: InlineHandler): Promise<Callee[]> {
  const { workspace } = job;
  const file = workspace.files.get(path);
  const end = file?.scopeAt(start).row.to ?? start;
  const calls = (file?.calls ?? []).filter(({ name, at }) => name && at >= start && at < end);
  calls.sort((a, b) => a.at - b.at);
  return paced(job, calls, (call) => [calleeOf(workspace, linkedCall(workspace, call))]);
}

export async function callsIn(job: LinkJob, path: string, name: string): Promise<Callee[]> {
  const { workspace } = job;
  const file = workspace.files.get(path);
  if (!file) return [];
  const { byPath } = await callsOf(job, name, file.rules.family);
  return (byPath.get(path) ?? []).map((call) => calleeOf(workspace, call));
}

function calleeOf(workspace: Workspace, site: LinkedCall): Callee {
  const { name, path, targets, isCandidate, isSuper } = site;
  const candidates = isCandidate && targets.length === 0 ? workspace.named(name, workspace.files.get(path)) : [];
  return { site, targets, candidates, isSuper };
}
