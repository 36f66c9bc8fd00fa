/** Finds the routes that a name such as `POST /api/items/{id}` stands for, however it is spelled. */
import { pathOfUrl } from "../../code/routes/clients.ts";
import { allows, bestMatches } from "../../code/routes/match.ts";
import { ANY_METHOD, METHODS, type Route, WEBSOCKET } from "../../code/routes/model.ts";
import { canonical, isPartial, PARAMETER, shapeOf } from "../../code/routes/paths.ts";
import { HOLE } from "../../code/routes/run/texts.ts";
import { titledList } from "../layout.ts";
import { scopeOf } from "../live/gaps.ts";
import type { View } from "../live/view.ts";
import { noRoutesLine, routeRow, unfinishedLines } from "../routes/rows.ts";
import { type NameResolution, resolveName } from "./resolve.ts";

const MAX_NEAR = 8;
const METHOD = [...METHODS, ANY_METHOD, WEBSOCKET, "ANY"].join("|");
const ROUTE_NAME = new RegExp(
  `^(?:(${METHOD})\\s+(\\S+)|((?:/|…|(?:https?|wss?)://|localhost[:/])\\S*))(?: HTTP/[\\d.]+)?$`,
  "i",
);

/** A path or a URL in prose, without the quotes and the punctuation around it. */
const MENTION = new RegExp(`(?<![^\\s"'\`(])(?:(?:${METHOD})\\s+)?(?:https?:/)?/[^\\s"'\`]*[\\w}\\]>*/]`, "gi");

export interface NamedRoutes {
  kind: "routes";
  routes: Route[];
  /** How they were matched, unless the name is plainly theirs. */
  remarks: string[];
}

interface RouteName {
  /** Undefined if none was given. */
  method: string | undefined;
  path: string;
}

/** A file or a definition of that name comes first. */
export async function resolveNameOrRoute(view: View, text: string): Promise<NameResolution | NamedRoutes> {
  const found = await resolveName(view, text);
  const name = found.kind === "definitions" || found.kind === "files" ? undefined : routeNameOf(text);
  if (!name) return found;
  const list = await view.graph.routes();
  const ofProduct = list.routes.filter(({ isInTest }) => !isInTest);
  const named = routesNamed(ofProduct, name, text) ?? routesNamed(list.routes, name, text);
  if (named) return named;

  const mayBeFile = name.method === undefined && !text.includes("://") && found.kind === "unanswerable";
  if (mayBeFile && list.routes.length === 0) return found;
  const none = list.routes.length > 0 ? `No route ${text.trim()} was found in ${scopeOf(view)}.` : noRoutesLine(view);
  const near = titledList("Near routes", nearRoutes(list.routes, name), MAX_NEAR, (route) => routeRow(view, route));
  const details = [...near, ...unfinishedLines(view, list)];
  return mayBeFile ? { ...found, details: [none, ...details] } : { kind: "unanswerable", reason: none, details };
}

/** The routes that a question names among its words. */
export async function routesMentionedIn(view: View, question: string): Promise<Route[]> {
  const written = question.match(MENTION) ?? [];
  if (written.length === 0) return [];
  const routes = (await view.graph.routes()).routes.filter(({ isInTest }) => !isInTest);
  const found = written.flatMap((text) => {
    const name = routeNameOf(text);
    return (name && routesNamed(routes, name, text)?.routes) ?? [];
  });
  // Any word after a slash fits `/{slug}`.
  return [...new Set(found)].filter(({ path }) => /\w/.test(shapeOf(path)));
}

function routeNameOf(text: string): RouteName | undefined {
  const [, method, withMethod, alone] = ROUTE_NAME.exec(text.trim().replace(/^`(.*)`$/, "$1")) ?? [];
  const written = withMethod ?? alone;
  if (written === undefined) return undefined;
  // The question mark of an optional parameter starts no query.
  const url = written.replace(/^localhost/i, "//localhost").replace(/\?(?=\}|\/|$)/g, "\0");
  const path = canonical(
    pathOfUrl(url)
      .replaceAll("\0", "?")
      .replace(/^\.\.\./, HOLE),
  ).replace(/\?$/, "");
  return { method: method?.toUpperCase().replace("ANY", ANY_METHOD), path };
}

function routesNamed(routes: Route[], { method, path }: RouteName, text: string): NamedRoutes | undefined {
  const allowed = routes.filter((route) => allows(route, method ?? ANY_METHOD));
  const answer = (found: Route[], ...remarks: string[]): NamedRoutes | undefined =>
    found.length > 0 ? { kind: "routes", routes: found, remarks } : undefined;

  const alike = allowed.filter((route) => shapeOf(route.path) === shapeOf(path));
  // With a method, a star is first taken for a route's own.
  const isListing = /[^{]\*$/.test(text.trim()) && (method === undefined || alike.length === 0);
  if (isListing) return answer(routesBelow(allowed, path));

  const ofMethod = preferring(alike, (route) => route.method === method);
  if (alike.length > 0) return answer(method ? preferring(ofMethod, (route) => route.path === path) : alike);

  const url = path.replace(PARAMETER, HOLE);
  const matching = (wanted: string): Route[] => {
    const matches = (method ? [method] : METHODS).flatMap((each) =>
      bestMatches(allowed, { method: each, path: wanted }),
    );
    return [...new Set(matches.map(({ route }) => route))];
  };
  const whole = matching(url);
  const how = whole.some((route) => isPartial(route.path)) ? "by its end, since a prefix is unknown" : "as a URL";
  const byEnd = (): Route[] => matching(HOLE + url).filter((route) => !route.path.endsWith("*}"));
  // A route that takes all the rest would hide the one whose prefix was left out.
  if (whole.every((route) => route.path.endsWith("*}")) && byEnd().length > 0) {
    return answer(byEnd(), `No route is named ${text.trim()}, so it is matched by its end.`);
  }
  return answer(whole, `${text.trim()} is matched ${how}.`);
}

/** `/items/*` has `/items` and all below it, and `/items*` also has `/items.list`. */
function routesBelow(routes: Route[], pattern: string): Route[] {
  const shaped = (path: string): string => `${shapeOf(path.replace(/^…(?=\/)/, ""))}/`;
  const stem = shaped(pattern).replace(/(\{\*\}|\*)\/$/, "");
  return routes.filter(({ path }) => shaped(path).startsWith(stem));
}

/** The routes that pass the test, if any do. */
function preferring(routes: Route[], isPreferred: (route: Route) => boolean): Route[] {
  return routes.some(isPreferred) ? routes.filter(isPreferred) : routes;
}

/** The routes that are most like this one, by the share of letter pairs that the paths have in common. */
function nearRoutes(routes: Route[], { method, path }: RouteName): Route[] {
  const pairsOf = (text: string): Set<string> => {
    const shape = shapeOf(text).toLowerCase();
    return new Set([...shape].slice(1).map((_, at) => shape.slice(at, at + 2)));
  };
  const wanted = pairsOf(path);
  const scored = routes.map((route) => {
    const pairs = pairsOf(route.path);
    const shared = [...pairs].filter((pair) => wanted.has(pair)).length;
    return { route, score: (2 * shared) / (pairs.size + wanted.size || 1) + (route.method === method ? 0.01 : 0) };
  });
  const near = scored.filter(({ score }) => score >= 0.5).sort((a, b) => b.score - a.score);
  return near.slice(0, MAX_NEAR).map(({ route }) => route);
}
