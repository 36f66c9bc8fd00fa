/** Who calls a definition, and what it calls. Only the calls that bear one of its names are ever linked. */
import { namesFor, renamesOf } from "./aliases.ts";
import { type CallsOfName, callsOf, type LinkedCall, siteOf } from "./calls-by-name.ts";
import { type Call, isSuperCall } from "./file.ts";
import { overridden, typesHolding } from "./hierarchy.ts";
import type { Callee, Callers, CallSite, Definition } from "./model.ts";
import { type Job, paced } from "./pace.ts";
import { link } from "./targets.ts";
import { byPlace, type Workspace } from "./workspace.ts";

/** The names that a call of this definition may bear. */
export function calledNames(workspace: Workspace, definition: Definition): Set<string> {
  const names = namesFor(workspace, definition);
  const delegate = workspace.files.get(definition.path)?.rules.protocol.delegate;
  if (delegate && definition.kind === "constructor") names.add(delegate);
  return names;
}

async function callsLike(job: Job, definition: Definition): Promise<CallsOfName[]> {
  const family = job.workspace.files.get(definition.path)?.rules.family;
  const found: CallsOfName[] = [];
  for (const name of calledNames(job.workspace, definition)) found.push(await callsOf(job, name, family));
  return found;
}

function reaching(calls: CallsOfName[], target: Definition): LinkedCall[] {
  return calls.flatMap(({ byTarget }) => byTarget.get(target) ?? []);
}

/** One site for each line that `seen` does not hold yet. */
async function sitesOf(job: Job, calls: LinkedCall[], seen = new Set<string>()): Promise<CallSite[]> {
  const sites = await paced(job, calls, ({ site, place }) => (!seen.has(place) && seen.add(place) ? [site] : []));
  return sites.sort(byPlace);
}

export async function callers(job: Job, definition: Definition): Promise<Callers> {
  const { workspace } = job;
  const { name, kind } = definition;
  const calls = await callsLike(job, definition);
  const seen = new Set<string>();
  const linked = await sitesOf(job, reaching(calls, definition), seen);

  const indirect: Callers["indirect"] = [];
  for (const via of kind === "constructor" ? typesHolding(workspace, definition) : []) {
    const constructions = reaching(await callsLike(job, via), via);
    indirect.push({ via, sites: await sitesOf(job, constructions, seen) });
  }
  for (const via of kind === "method" ? overridden(workspace, definition) : []) {
    const dispatched = reaching(calls, via).filter(({ isSuper }) => !isSuper);
    indirect.push({ via, sites: await sitesOf(job, dispatched, seen) });
  }
  const open = calls.flatMap((each) => each.open).filter((call) => !call.isPlain || means(workspace, call, name));
  return { linked, byName: await sitesOf(job, open, seen), indirect: indirect.filter(({ sites }) => sites.length > 0) };
}

/** Whether a call bears this name, or one that its own file gives to it. */
function means(workspace: Workspace, { site }: LinkedCall, name: string): boolean {
  if (site.name === name) return true;
  const renames = workspace.files.get(site.path)?.facts.renames ?? [];
  return renames.some(([original, alias]) => original === name && alias === site.name);
}

export function callees(job: Job, definition: Definition): Promise<Callee[]> {
  const { workspace } = job;
  const file = workspace.files.get(definition.path);
  const calls = (file?.calls ?? []).filter(({ name, line }) => name && file?.definitionAt(line) === definition);
  calls.sort((a, b) => a.at - b.at);
  return paced(job, calls, (call) => [calleeOf(workspace, call)]);
}

export function callsIn(job: Job, path: string, name: string): Promise<Callee[]> {
  const { workspace } = job;
  const file = workspace.files.get(path);
  const calls = file?.facts.called.includes(` ${name} `) ? file.calls.filter((call) => call.name === name) : [];
  return paced(job, calls, (call) => [calleeOf(workspace, call)]);
}

function calleeOf(workspace: Workspace, call: Call): Callee {
  const { targets, isOpen } = link(workspace, call);
  const candidates = isOpen && targets.length === 0 ? workspace.named(call.name, call.file) : [];
  return { site: siteOf(call), targets, candidates, isSuper: isSuperCall(call) };
}

export async function unlinked(job: Job, name: string): Promise<CallSite[]> {
  const { workspace } = job;
  const lost: LinkedCall[][] = [];
  for (const each of new Set([name, ...renamesOf(workspace, name).map(({ alias }) => alias)])) {
    const { open } = await callsOf(job, each);
    lost.push(open.filter((call) => call.targets.length === 0 && means(workspace, call, name)));
  }
  return sitesOf(job, lost.flat());
}
