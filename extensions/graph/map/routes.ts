/** The map's list of HTTP routes. */
import type { Route } from "../../code/routes/model.ts";
import { isPartial } from "../../code/routes/paths.ts";
import { isWithin } from "../../code/testing/project.ts";
import { plural } from "../../text.ts";
import { characterCount, inline } from "../layout.ts";
import { displayPath, type View } from "../live/view.ts";
import {
  handlerCode,
  noRoutesLine,
  PARTIAL_NOTE,
  type RouteDetails,
  routeDetails,
  unfinishedLines,
} from "../routes/rows.ts";
import type { Area, WrittenSection } from "./section.ts";

const MAX_DEPTH = 6;

/** The routes that are declared or handled in an area. Those of tests count only where there are no others. */
export async function routesIn({ graph }: View, { path }: Area): Promise<{ routes: Route[]; inTests: number }> {
  const isInside = (route: Route): boolean =>
    isWithin(path, route.declared.path) || isWithin(path, handlerCode(route).path);
  const all = (await graph.routes()).routes.filter(isInside);
  const routes = all.filter(({ isInTest }) => !isInTest);
  return { routes, inTests: all.length - routes.length };
}

export async function writeRoutes(view: View, area: Area, room: number): Promise<WrittenSection<RouteDetails[]>> {
  const list = await view.graph.routes();
  const found = await routesIn(view, area);
  const isOfTests = found.routes.length === 0 && found.inTests > 0;
  const routes = isOfTests ? list.routes.filter(({ declared }) => isWithin(area.path, declared.path)) : found.routes;
  const where = area.path === "." ? "" : ` in ${displayPath(view, area.path)}`;
  if (routes.length === 0) return { lines: [noRoutesLine(view, where), ...unfinishedLines(view, list)], details: [] };

  const frameworks = [...new Set(routes.map(({ framework }) => framework))].join(", ");
  const head = `${plural(routes.length, "route")}${where} (${frameworks})${isOfTests ? ", all in tests" : ""}`;
  const notes = [
    ...(routes.some(({ path }) => isPartial(path)) ? [PARTIAL_NOTE] : []),
    ...(found.inTests > 0 && !isOfTests ? [`Left out: ${plural(found.inTests, "route")} that only tests serve.`] : []),
    ...unfinishedLines(view, list),
  ];
  const whole = [`${head}:`, ...fileLines(view, routes), ...notes];
  const title = `${head}, by prefix. A larger budget or a folder lists each, as does graph_symbol for a prefix/*:`;
  const left = room - characterCount([title, ...notes]);
  const lines = characterCount(whole) <= room ? whole : [title, ...rolledUp(view, routes, left), ...notes];
  return { lines, details: routes.map((route) => routeDetails(view, route)) };
}

/** Under the file of their handlers, so that each path is written once. */
function fileLines(view: View, routes: Route[]): string[] {
  const row = (route: Route): string => {
    const { line } = handlerCode(route);
    const handler = route.handler ? `${route.handler.qualifiedName}:${line}` : `line ${line}`;
    return `  ${route.name} → ${handler}`;
  };
  const byFile = Map.groupBy(routes, (route) => handlerCode(route).path);
  return [...byFile].flatMap(([path, inFile]) => [displayPath(view, path), ...inFile.map(row)]);
}

/** The fullest form that fits, with files or without. If even the shortest prefixes do not, the rest are counted. */
function rolledUp(view: View, routes: Route[], room: number): string[] {
  const depths = Array.from({ length: MAX_DEPTH }, (_, at) => at + 1);
  const forms = depths.flatMap((depth) => [prefixLines(view, routes, depth), bareLines(routes, depth)]);
  const [fullest] = forms
    .filter((form) => characterCount(form) <= room)
    .sort((a, b) => characterCount(b) - characterCount(a));
  if (fullest) return fullest;
  const lines = bareLines(routes, 1);
  let kept = lines.length;
  while (kept > 1 && characterCount(lines.slice(0, kept)) > room) kept = Math.floor(kept * 0.9);
  return kept < lines.length ? [...lines.slice(0, kept), `  and ${lines.length - kept} more prefixes`] : lines;
}

function prefixLines(view: View, routes: Route[], depth: number): string[] {
  return groupsOf(routes, depth).map(([label, group]) => {
    const files = [...new Set(group.map((route) => displayPath(view, handlerCode(route).path)))];
    return `  ${label} → ${inline(files, 1)}`;
  });
}

function bareLines(routes: Route[], depth: number): string[] {
  return groupsOf(routes, depth).map(([label]) => `  ${label}`);
}

function groupsOf(routes: Route[], depth: number): [label: string, group: Route[]][] {
  // A dot parts the names of an API such as `/api/documents.info`.
  const prefixOf = ({ path }: Route): string => path.split(/(?=[/.])/, depth).join("");
  return [...Map.groupBy(routes, prefixOf)].map(([prefix, group]) => {
    const star = group.some(({ path }) => path.startsWith(`${prefix}.`)) ? "*" : "/*";
    const [first] = group as [Route];
    return [group.length === 1 ? first.name : `${prefix.replace(/\/$/, "")}${star} (${group.length})`, group];
  });
}
