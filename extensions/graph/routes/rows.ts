/** How answers write routes and the requests to them. */
import { LANGUAGES } from "../../code/languages/index.ts";
import type { ClientRequest, CodeSpan, Route, RouteList } from "../../code/routes/model.ts";
import { isPartial } from "../../code/routes/paths.ts";
import { formatDefinition, formatLocation, inline } from "../layout.ts";
import { scopeOf } from "../live/gaps.ts";
import { displayPath, type View } from "../live/view.ts";

const MAX_NAMED = 5;

export const PARTIAL_NOTE =
  "… is a part of the path that could not be worked out, so the route is matched by the rest.";

export interface RouteDetails {
  method: string;
  path: string;
  framework: string;
  isPartial: boolean;
  declared: { path: string; line: number };
  /** Without a `name` where it is written in place. Absent where it is unknown or a library's. */
  handler?: { name?: string; path: string; line: number };
}

/** The lines of a route's handler, or else the line that declares it. */
export function handlerCode({ handler, inline, declared }: Route): CodeSpan {
  return handler ?? inline ?? { ...declared, endLine: declared.line };
}

export function routeRow(view: View, route: Route): string {
  const handler = route.handler ? formatDefinition(view, route.handler) : formatLocation(view, handlerCode(route));
  return `${route.name} → ${handler}`;
}

/** The remark beside a request, which says how it was matched to its route. */
export function matchRemark(request: ClientRequest): string {
  return ["matched by URL", ...doubtsOf(request)].join(", ");
}

/** The reasons why a match by URL is less sure than an exact one. */
export function doubtsOf({ isByEnd, isComputed, subclass }: ClientRequest): string[] {
  return [
    ...(subclass ? [`as ${subclass.name}`] : []),
    ...(isByEnd ? ["by the URL's end"] : []),
    ...(isComputed ? ["a guess, as the URL is computed"] : []),
  ];
}

export function routeDetails(view: View, route: Route): RouteDetails {
  const { method, path, framework, declared, handler } = route;
  const code = handler ?? route.inline;
  const name = handler && { name: handler.qualifiedName };
  return {
    method,
    path,
    framework,
    isPartial: isPartial(path),
    declared: { path: displayPath(view, declared.path), line: declared.line },
    ...(code && { handler: { ...name, path: displayPath(view, code.path), line: code.line } }),
  };
}

/** Other frameworks are not read, so the line names those that are. */
export function noRoutesLine(view: View, where = ""): string {
  const frameworks = LANGUAGES.flatMap(({ routing }) => routing?.frameworks ?? []).map(({ name }) => name);
  const names = [...new Set(frameworks)].sort((a, b) => a.localeCompare(b, "en"));
  const searched = where || ` in ${scopeOf(view)}`;
  return `No routes found${searched}. Only these frameworks are read: ${names.join(", ")}.`;
}

export function unfinishedLines(view: View, { unfinished, unlisted, unrecognised }: RouteList): string[] {
  const paths = unfinished.map((path) => displayPath(view, path));
  const parts = unlisted.map((part) => `${part.prefix} (${formatLocation(view, part)})`);
  const calls = unrecognised.map((call) => formatLocation(view, call));
  const note = (opening: string, items: string[]): string[] =>
    items.length > 0 ? [`${opening} ${inline(items, MAX_NAMED)}.`] : [];
  return [
    ...note("Not listed, as their router or method is unknown: calls that look like routes at", calls),
    ...note("Routes may be missing, as the set-up was too long to follow in", paths),
    ...note("Not listed, as they are a library's or could not be followed: routes under", parts),
  ];
}
