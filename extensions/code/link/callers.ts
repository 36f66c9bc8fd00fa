/** Who calls a definition, and what it calls. Only the calls that bear one of its names are ever linked. */
import { namesFor } from "./aliases.ts";
import type { Call } from "./file.ts";
import { holdersOf, overridden } from "./hierarchy.ts";
import type { Callee, Callers, CallSite, Definition } from "./model.ts";
import { paced } from "./pace.ts";
import { type Link, link } from "./targets.ts";
import { byPlace, type Workspace } from "./workspace.ts";

type Linked = Link & { call: Call };

function callsNamed(workspace: Workspace, names: Set<string>, family?: string): Promise<Linked[]> {
  return workspace.inferred.get(`calls ${family}`, [...names].join(), async () => {
    const files = workspace.mentioning("called", names).filter(({ rules }) => !family || rules.family === family);
    const calls = await paced(files, (file) => file.calls.filter(({ name }) => names.has(name)));
    return paced(calls, (call) => [{ call, ...link(workspace, call) }]);
  });
}

function siteOf({ name, file, line }: Call): CallSite {
  return { name, path: file.path, line, enclosing: file.definitionAt(line) };
}

/** One site for each line that `seen` does not hold yet. */
async function sitesOf(calls: Linked[], seen = new Set<string>()): Promise<CallSite[]> {
  const sites = await paced(calls, ({ call }) => {
    const place = `${call.file.path}:${call.line}`;
    return !seen.has(place) && seen.add(place) ? [siteOf(call)] : [];
  });
  return sites.sort(byPlace);
}

export async function callers(workspace: Workspace, definition: Definition): Promise<Callers> {
  const family = workspace.files.get(definition.path)?.rules.family;
  const reaching = (calls: Linked[], target: Definition): Linked[] =>
    calls.filter(({ targets }) => targets.includes(target));
  const names = namesFor(workspace, definition);
  // Java's `super(…)` and `this(…)` do not spell the constructor's name.
  const calls = await callsNamed(workspace, definition.kind === "constructor" ? names.add("<init>") : names, family);
  const seen = new Set<string>();
  const linked = await sitesOf(reaching(calls, definition), seen);

  const indirect: Callers["indirect"] = [];
  if (definition.kind === "constructor") {
    for (const via of holdersOf(workspace, definition).flatMap((type) => type.definition ?? [])) {
      const constructions = await callsNamed(workspace, namesFor(workspace, via), family);
      indirect.push({ via, sites: await sitesOf(reaching(constructions, via), seen) });
    }
  }
  const open = calls.filter(
    ({ isOpen, call }) =>
      isOpen && (call.name === definition.name || Array.isArray(call.callee) || isAliasOf(call, definition.name)),
  );
  // `super.run()` is bound to the base, and never arrives at an override.
  const dispatched = calls.filter(({ call: { callee } }) => !(Array.isArray(callee) && String(callee[1]) === "super"));
  for (const via of definition.kind === "method" ? overridden(workspace, definition) : []) {
    indirect.push({ via, sites: await sitesOf(reaching(dispatched, via), seen) });
  }
  return { linked, byName: await sitesOf(open, seen), indirect: indirect.filter(({ sites }) => sites.length > 0) };
}

/** Whether the called name is one that its own file gives to `defined`. */
function isAliasOf({ file, name }: Call, defined: string): boolean {
  return file.facts.renames.some(([original, alias]) => original === defined && alias === name);
}

export function callees(workspace: Workspace, definition: Definition): Promise<Callee[]> {
  const file = workspace.files.get(definition.path);
  const calls = file?.calls.filter(
    ({ name, line }) => name && line >= definition.startLine && line <= definition.endLine,
  );
  return paced(calls?.sort((a, b) => a.at - b.at) ?? [], (call) => {
    const site = siteOf(call);
    if (site.enclosing !== definition) return [];
    const { targets, isOpen } = link(workspace, call);
    return [{ site, targets, candidates: isOpen && targets.length === 0 ? workspace.named(call.name, file) : [] }];
  });
}

export async function unlinked(workspace: Workspace, name: string): Promise<CallSite[]> {
  const aliases = [...workspace.files.values()].flatMap(({ facts }) =>
    facts.renames.filter(([original]) => original === name),
  );
  const calls = await callsNamed(workspace, new Set([name, ...aliases.map(([, alias]) => alias)]));
  const isLost = ({ call, targets, isOpen }: Linked): boolean =>
    isOpen && targets.length === 0 && (call.name === name || isAliasOf(call, name));
  return sitesOf(calls.filter(isLost));
}
