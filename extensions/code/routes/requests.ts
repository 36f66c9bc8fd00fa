/** The calls that send a request to one of the workspace's own routes, matched by method and URL. */
import { LANGUAGES } from "../languages/index.ts";
import { isTestFile } from "../languages/tests.ts";
import type { SourceFile } from "../link/file.ts";
import { subtypes } from "../link/hierarchy.ts";
import { byPlace } from "../link/lines.ts";
import type { Definition } from "../link/model.ts";
import { checkpoint, type Job, paced } from "../link/pace.ts";
import type { Workspace } from "../link/workspace.ts";
import { type Block, isTerm, type SketchedCall, type Term } from "../read/sketch.ts";
import { isForeign, pathOfUrl } from "./clients.ts";
import type { Sent } from "./framework.ts";
import { bestMatches, type Match } from "./match.ts";
import type { Request, Route, Span } from "./model.ts";
import { nearest } from "./nearest.ts";
import { assumedFrame, framesOf, someInstanceOf } from "./run/assume.ts";
import type { Call } from "./run/call.ts";
import { classAt } from "./run/classes.ts";
import type { Frame } from "./run/frame.ts";
import { enter } from "./run/invoke.ts";
import { definitionOf, placeOf } from "./run/linked.ts";
import type { Program } from "./run/program.ts";
import { HOLE, textsOf } from "./run/texts.ts";
import { programFor, routeList } from "./table.ts";
import { isUsed } from "./usage.ts";

/** How many of the project's own functions a URL is followed through. */
const MAX_WRAPPERS = 3;
const MAX_SUBCLASSES = 200;
/** They share the constants that they import. A program keeps each sketch that it opens, so it is dropped in time. */
const FILES_PER_PROGRAM = 50;

/** What one call sends, before any route is known. */
interface Sending extends Sent {
  line: number;
  subclass: Definition | undefined;
}

export async function clientsOf(job: Job, route: Route): Promise<Request[]> {
  const { workspace } = job;
  const byRoute = await workspace.answers.getAsync("clients", "", async () => {
    const requests: Request[][] = [];
    let program = programFor(workspace);
    for (const [at, file] of [...workspace.files.values()].filter(({ facts }) => facts.sketch?.requests).entries()) {
      if (at % FILES_PER_PROGRAM === 0) program = programFor(workspace);
      requests.push(await requestsOf(job, program, file, () => true));
    }
    return Map.groupBy(requests.flat().sort(byPlace), (request) => request.route);
  });
  return byRoute.get(route) ?? [];
}

export async function requestsIn(job: Job, { path, line: first, endLine }: Span): Promise<Request[]> {
  const { workspace } = job;
  const file = workspace.files.get(path);
  if (!file?.facts.sketch?.requests || !hasFramework(workspace)) return [];
  const program = workspace.inferred.get("requests", "program", () => programFor(workspace));
  return requestsOf(job, program, file, ({ line }) => first <= line && line <= endLine);
}

function hasFramework(workspace: Workspace): boolean {
  return LANGUAGES.some(({ routing }) => routing?.frameworks.some((framework) => isUsed(workspace, framework)));
}

/** The routes are only sought once a URL is found. */
async function requestsOf(
  job: Job,
  program: Program,
  file: SourceFile,
  isWanted: (row: SketchedCall) => boolean,
): Promise<Request[]> {
  await checkpoint(job);
  const module = program.module(file.path);
  const sendings: Sending[] = [];
  for (const block of module?.unit.sketch ?? []) {
    const rows = block.calls.filter((row) => row.requests && isWanted(row));
    if (module && rows.length > 0) sendings.push(...(await sendingsOf(job, module, block, rows)));
  }
  if (sendings.length === 0) return [];
  const { routes } = await routeList(job);
  const seen = new Map<Route, Set<number>>();
  return paced(job, sendings, (sending) => {
    const { line, subclass } = sending;
    const fresh = matchesFor(job, routes, sending, file).filter(({ route }) => {
      const lines = seen.get(route) ?? new Set();
      return !lines.has(line) && seen.set(route, lines.add(line));
    });
    return fresh.map((match) => ({
      name: "",
      path: file.path,
      line,
      enclosing: file.definitionAt(line),
      subclass,
      ...match,
    }));
  });
}

async function sendingsOf(job: Job, module: Frame, block: Block, rows: SketchedCall[]): Promise<Sending[]> {
  const sentIn = (frames: () => Frame[], row: SketchedCall, subclass?: Definition): Sending[] => {
    let sent: Sent[] = [];
    module.program.within(() => {
      sent = frames().flatMap((frame) => sentBy(frame.call(row), 0));
    });
    return sent.map((each) => ({ ...each, line: row.line, subclass }));
  };
  const own = await paced(job, rows, (row) => sentIn(() => framesOf(module, block), row));
  const isComplete = (row: SketchedCall): boolean =>
    own.some(({ line, urls }) => line === row.line && urls.every((url) => /^(…\/+)?[^…]*\w/.test(url)));
  const open = rows.filter((row) => !isComplete(row) && usesThis(row.args[0], block));
  const heirs = open.length > 0 ? await framesInSubclasses(job, module, block) : [];
  const inherited = await paced(job, heirs, ({ frame, type }) =>
    open.flatMap((row) => sentIn(() => [frame], row, type)),
  );
  return [...own.filter(({ line }) => !inherited.some((each) => each.line === line)), ...inherited];
}

/** A wrapper of the project's own is followed to the client inside it, which knows the base and the method. */
function sentBy(call: Call, depth: number): Sent[] {
  const callee = call.callee.value;
  const written = call.args.slice(0, 2).flatMap((arg) => (arg.value?.kind === "text" ? textsOf(arg) : []));
  const paths = written.filter((text) => text.includes("/"));
  const mayEnter = callee?.kind === "function" && depth < MAX_WRAPPERS && paths.length > 0;
  const frame = mayEnter ? enter(callee, call, call.frame) : undefined;
  const inner = frame?.block.calls.flatMap((row) => sentBy(frame.call(row), depth + 1)) ?? [];
  const passedOn = inner.filter(({ urls }) => urls.some((url) => paths.some((path) => url.includes(path))));
  const own = call.row.requests ? call.frame.unit.routing.request?.(call) : undefined;
  if (passedOn.length === 0) return own ? [own] : [];
  // The name of `api.post` says more of its method than options that were only partly seen.
  const isNamedByVerb = own?.methods.some((method) => method === call.name.toUpperCase());
  return own && isNamedByVerb ? passedOn.map(({ urls }) => ({ urls, methods: own.methods })) : passedOn;
}

function matchesFor({ workspace }: Job, routes: Route[], { methods, urls }: Sent, from: SourceFile): Match[] {
  const isTest = isTestFile(from.path);
  const served = workspace.answers.get("served", isTest, () => routes.filter(({ isInTest }) => isTest || !isInTest));
  const paths = urls.filter((url) => !isForeign(url)).map(pathOfUrl);
  return paths.flatMap((written) => {
    // A generated client leaves `{id}` in its URL, and a relative URL has some base.
    const filled = written.replace(/\{[^{}/]*\}|(?<=\/):\w+/g, HOLE);
    const path = /^[/…]/.test(filled) ? filled : `${HOLE}/${filled}`;
    return methods.flatMap((method) => {
      const find = (): Match[] => bestMatches(served, { method, path });
      const matches = workspace.answers.get(`matches ${isTest}`, `${method} ${path}`, find);
      return nearest(matches, from.path, ({ route }) => route.declared.path);
    });
  });
}

function usesThis(term: Term | undefined, block: Block): boolean {
  if (typeof term === "string") return block.bindings.some(([name, value]) => name === term && isTerm(value, "this"));
  const row = typeof term === "number" ? block.calls[term] : undefined;
  if (row) return [row.callee, ...row.args].some((part) => usesThis(part, block));
  if (isTerm(term, ".")) return usesThis(term[1], block);
  return isTerm(term, "this") || (isTerm(term, "+") && (term.slice(1) as Term[]).some((part) => usesThis(part, block)));
}

/** A method of a base class, as each subclass runs it with the URLs that it supplies. */
async function framesInSubclasses(job: Job, module: Frame, method: Block) {
  const around = module.unit.sketch[method.parent];
  const base = around?.kind === "class" ? definitionOf(module.unit, around) : undefined;
  const [classFrame] = around && base ? framesOf(module, around) : [];
  if (!base || !classFrame) return [];
  const family = new Set([base]);
  for (const type of family) {
    if (family.size < MAX_SUBCLASSES) for (const subtype of await subtypes(job, type)) family.add(subtype);
  }
  return [...family].slice(1).flatMap((type) => {
    const place = placeOf(module.program, type);
    const subclass = place?.block.kind === "class" ? classAt(place.parent, place.block) : undefined;
    if (!subclass || subclass.frame.last(`.${method.name}`)) return [];
    const frame = assumedFrame({ kind: "function", block: method, frame: classFrame, self: someInstanceOf(subclass) });
    return [{ frame, type }];
  });
}
