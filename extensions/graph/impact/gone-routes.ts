/** The requests that a diff has left without their route. */
import { type FileFacts, isParsed } from "../../code/read/facts.ts";
import { bestMatches } from "../../code/routes/match.ts";
import type { ClientRequest, Route } from "../../code/routes/model.ts";
import { isPartial, shapeOf } from "../../code/routes/paths.ts";
import { withFiles } from "../broken/former-files.ts";
import { testsLast } from "../kinds.ts";
import { inline, siteRow } from "../layout.ts";
import type { FormerFacts } from "../live/snapshot.ts";
import type { View } from "../live/view.ts";
import { doubtsOf } from "../routes/rows.ts";
import { siteList } from "../site-lists.ts";

const MAX_NAMED = 8;

/** The routes that the diff has removed. This replaces the graph's definitions of the changed files. */
export async function findGoneRoutes(view: View, older: FormerFacts): Promise<Route[]> {
  const { graph, facts } = view;
  const sketched = [...older].filter(([path, old]) => sketchIn(old ?? facts.get(path)));
  if (sketched.length === 0 || view.pending.size > 0) return [];
  const { routes, sources } = await graph.routes();
  const mayMatter = sketched.some(([path, old]) => sources.has(path) || sketchIn(old)?.serves || !facts.has(path));
  if (!mayMatter) return [];

  const former = await withFiles(view, new Map(sketched.map(([path, old]) => [path, old ?? null])), graph.routes);
  const keyOf = ({ method, path }: Route): string => `${method} ${shapeOf(path)}`;
  const present = new Set(routes.filter(({ isInTest }) => !isInTest).map(keyOf));
  // A route whose prefix has merely become unknown may well be where it was.
  const partial = routes.filter(({ path }) => isPartial(path));
  return former.routes.filter(
    (route) => !route.isInTest && !present.has(keyOf(route)) && bestMatches(partial, route).length === 0,
  );
}

function sketchIn(facts: FileFacts | undefined) {
  return isParsed(facts) ? facts.sketch : undefined;
}

export interface GoneRoutes {
  routes: Route[];
  requests: ClientRequest[];
}

export function goneRouteLines(view: View, { routes, requests }: GoneRoutes, rows: number): string[] {
  const row = (request: ClientRequest): string =>
    siteRow(view, request, [request.route.name, ...doubtsOf(request)].join(", "));
  const unused = routes.filter((route) => !requests.some((request) => request.route === route)).map(({ name }) => name);
  return [
    ...siteList(
      view,
      "Requests to routes that are gone, matched by URL",
      testsLast(requests),
      { rows, isAsked: false },
      row,
    ),
    ...(unused.length > 0 ? [`Routes that are gone, with no client seen here: ${inline(unused, MAX_NAMED)}`] : []),
  ];
}
