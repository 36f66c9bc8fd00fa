/** The calls that send a request to one of the workspace's own routes, matched by method and URL. */
import { LANGUAGES } from "../languages/index.ts";
import { isTestFile } from "../languages/tests.ts";
import type { SourceFile } from "../link/file.ts";
import { byPlace } from "../link/lines.ts";
import { nearest } from "../link/nearest.ts";
import { type LinkJob, paced } from "../link/pace.ts";
import type { Workspace } from "../link/workspace.ts";
import { isForeign, pathOfUrl } from "./clients.ts";
import { withLabelResolved } from "./labels.ts";
import { looseMatches } from "./loose.ts";
import { bestMatches, type MethodAndPath } from "./match.ts";
import type { ClientRequest, CodeSpan, Route } from "./model.ts";
import { type OutgoingRequest, outgoingRequestsIn } from "./outgoing.ts";
import { HOLE } from "./run/texts.ts";
import { programFor, routeList } from "./table.ts";
import { isUsed } from "./usage.ts";

/** Files in one `Program` share the constants that they import. It keeps each sketch, so it is replaced after this many. */
const FILES_PER_PROGRAM = 50;

type RouteFit = Pick<ClientRequest, "route" | "isByEnd" | "isComputed">;
type RouteMatcher = (method: string, url: string, isTest: boolean) => RouteFit[];

export async function clientsOf(job: LinkJob, route: Route): Promise<ClientRequest[]> {
  const byRoute = await job.workspace.answers.getAsync("clients", "", async () => {
    return Map.groupBy(await allRequests(job, await currentMatcher(job)), (request) => request.route);
  });
  return byRoute.get(route) ?? [];
}

export async function clientsOfFormer(job: LinkJob, former: Route[]): Promise<ClientRequest[]> {
  if (former.length === 0) return [];
  const { routes } = await routeList(job);
  const requests = await allRequests(job, matcherFor([...routes, ...former]));
  return requests.filter(({ route }) => former.includes(route));
}

/** The routes are only sought once a URL is found. */
export async function requestsIn(job: LinkJob, { path, line: first, endLine }: CodeSpan): Promise<ClientRequest[]> {
  const { workspace } = job;
  const file = workspace.files.get(path);
  if (!file?.facts.sketch?.requests || !hasFramework(workspace)) return [];
  const program = workspace.inferred.get("requests", "program", () => programFor(workspace));
  const outgoing = await outgoingRequestsIn(job, program, path, (line) => first <= line && line <= endLine);
  return outgoing.length > 0 ? matchRequests(job, file, outgoing, await currentMatcher(job)) : [];
}

function hasFramework(workspace: Workspace): boolean {
  return LANGUAGES.some(({ routing }) => routing?.frameworks.some((framework) => isUsed(workspace, framework)));
}

async function allRequests(job: LinkJob, match: RouteMatcher): Promise<ClientRequest[]> {
  const { workspace } = job;
  const requests: ClientRequest[][] = [];
  let program = programFor(workspace);
  for (const file of [...workspace.files.values()].filter(({ facts }) => facts.sketch?.requests)) {
    requests.push(await matchRequests(job, file, await outgoingRequestsIn(job, program, file.path, () => true), match));
    if (requests.length % FILES_PER_PROGRAM === 0) program = programFor(workspace);
  }
  return requests.flat().sort(byPlace);
}

/** Each line once for each route, and as a guess only if it is nothing better. */
async function matchRequests(
  job: LinkJob,
  file: SourceFile,
  outgoing: OutgoingRequest[],
  match: RouteMatcher,
): Promise<ClientRequest[]> {
  const { path } = file;
  const requests = await paced(job, outgoing, ({ methods, urls, line, subclass }) => {
    const wanted = urls.filter((url) => !isForeign(url)).flatMap((url) => methods.map((method) => ({ method, url })));
    const fits = wanted.flatMap(({ method, url }) =>
      nearest(match(method, url, isTestFile(path)), path, ({ route }) => route.declared.path),
    );
    return fits.map((fit) => ({ name: "", path, line, enclosing: file.definitionAt(line), subclass, ...fit }));
  });
  const byRoute = [...Map.groupBy(requests, ({ route }) => route).values()];
  return byRoute.flatMap(onePerLine).sort(byPlace);
}

/** The last request on a line wins, so the guesses go first. */
function onePerLine(requests: ClientRequest[]): ClientRequest[] {
  const guessesFirst = requests.toSorted((a, b) => Number(b.isComputed) - Number(a.isComputed));
  return [...new Map(guessesFirst.map((request) => [request.line, request])).values()];
}

/** A generated client leaves `{id}` in its URL, and a relative URL has some base. */
function wantedPath(url: string): string {
  const filled = pathOfUrl(url).replace(/\{[^{}/]*\}|(?<=\/):\w+/g, HOLE);
  return /^[/…]/.test(filled) ? filled : `${HOLE}/${filled}`;
}

function currentMatcher(job: LinkJob): Promise<RouteMatcher> {
  return job.workspace.answers.getAsync("matcher", "", async () => matcherFor((await routeList(job)).routes));
}

/** Only a test can mean a route that only a test serves. Many calls have the same URL, which is matched once. */
function matcherFor(routes: Route[]): RouteMatcher {
  const ofProduct = routes.filter(({ isInTest }) => !isInTest);
  const known = new Map<string, RouteFit[]>();
  return (method, url, isTest) => {
    const key = `${isTest} ${method} ${url}`;
    const candidates = isTest ? routes : ofProduct;
    const fits =
      known.get(key) ??
      withLabelResolved(url, candidates).flatMap((each) => fitsAmong(candidates, { method, path: wantedPath(each) }));
    known.set(key, fits);
    return fits;
  };
}

function fitsAmong(routes: Route[], wanted: MethodAndPath): RouteFit[] {
  const best = bestMatches(routes, wanted);
  const matchesOnlyCatchAll = best.every(({ route }) => route.path.endsWith("*}"));
  const loose = matchesOnlyCatchAll ? looseMatches(routes, wanted) : [];
  if (loose.length > 0) return loose.map((route) => ({ route, isByEnd: false, isComputed: true }));
  return best.map((match) => ({ ...match, isComputed: false }));
}
