/** What `graph_symbol` says about routes: a route's own card, and the lines on the cards of its handler and its clients. */

import type { Callee, Definition } from "../../code/link/model.ts";
import type { ClientRequest, Route } from "../../code/routes/model.ts";
import { isPartial } from "../../code/routes/paths.ts";
import type { CardPart } from "../declarations.ts";
import { testsLast } from "../kinds.ts";
import {
  definitionRow,
  formatLocation,
  inline,
  MAX_GUESSES,
  SOURCE_LINES_PER_ROW,
  siteRow,
  sourceLines,
  titledList,
} from "../layout.ts";
import { scopeOf } from "../live/gaps.ts";
import type { View } from "../live/view.ts";
import { attributedToRoute, routeAsDefinition } from "../routes/definitions.ts";
import { doubtsOf, PARTIAL_NOTE, routeRow } from "../routes/rows.ts";
import { type ListLimit, siteList } from "../site-lists.ts";
import { calleeLines } from "./callees.ts";

const MAX_INLINE = 8;

export interface ServedRoute {
  route: Route;
  clients: ClientRequest[];
}

export interface RouteCard extends ServedRoute {
  parts: ReadonlySet<CardPart>;
  callees: Callee[] | undefined;
}

export async function withClients(view: View, route: Route): Promise<ServedRoute> {
  const clients: ClientRequest[] = [];
  for (const request of await view.graph.clientsOf(route)) clients.push(await attributedToRoute(view, request));
  return { route, clients: view.generated.last(testsLast(clients)) };
}

export async function gatherRouteCard(view: View, route: Route, show: readonly CardPart[] = []): Promise<RouteCard> {
  const parts = new Set<CardPart>(show.length > 0 ? show : ["callers", "callees"]);
  const { handler, inline } = route;
  let callees: Callee[] | undefined;
  if (parts.has("callees") && handler) callees = await view.graph.callees(handler);
  else if (parts.has("callees") && inline) callees = await view.graph.calleesIn(inline);
  return { ...(await withClients(view, route)), parts, callees };
}

export function routeCardLines(view: View, card: RouteCard, limit: ListLimit): string[] {
  const { route, parts, callees } = card;
  const code: Definition = route.handler ?? routeAsDefinition(route);
  const named = (title: string, names: string[]): string[] =>
    names.length > 0 ? [`${title}: ${inline(names, MAX_INLINE)}`] : [];
  return [
    `${route.name} (${route.framework} route), declared at ${formatLocation(view, route.declared)}`,
    ...(isPartial(route.path) ? [PARTIAL_NOTE] : []),
    handlerLine(view, route),
    ...named("Middleware", route.middleware),
    ...named("Middleware seen on its routers", route.outerMiddleware),
    ...(parts.has("source") ? sourceLines(view, code, limit.rows * SOURCE_LINES_PER_ROW) : []),
    ...(parts.has("callers") || parts.has("references") ? clientLines(view, "Clients", card.clients, limit) : []),
    ...(callees ? calleeLines(view, code, callees, limit.rows) : []),
  ];
}

function handlerLine(view: View, { handler, inline }: Route): string {
  if (handler) return `Handler: ${definitionRow(view, handler)}`;
  if (!inline) return "Its handler is a library's, or could not be worked out.";
  const span = inline.endLine > inline.line ? `, to line ${inline.endLine}` : "";
  return `Handler: written in place at ${formatLocation(view, inline)}${span}`;
}

function clientLines(view: View, title: string, all: ClientRequest[], limit: ListLimit): string[] {
  if (all.length === 0) return [`No URL in ${scopeOf(view)} is seen to match it. One that is computed may.`];
  const clients = all.filter(({ isComputed }) => !isComputed);
  const guesses = all.filter(({ isComputed }) => isComputed);
  const row = (client: ClientRequest): string => siteRow(view, client, doubtsOf(client).join(", "));
  return [
    ...siteList(view, `${title}, matched by URL`, clients, limit, row),
    ...titledList("Computed URLs that may match", guesses, Math.min(limit.rows, MAX_GUESSES), (it) =>
      siteRow(view, it),
    ),
  ];
}

/** On a handler's card. */
export function servedLines(view: View, served: ServedRoute[], limit: ListLimit): string[] {
  const names = served.map(({ route }) => `${route.name} (declared at ${formatLocation(view, route.declared)})`);
  const isAnyPartial = served.some(({ route }) => isPartial(route.path));
  return [`Serves ${inline(names, Math.max(limit.rows, 1))}`, ...(isAnyPartial ? [PARTIAL_NOTE] : [])];
}

export function servedClientLines(view: View, served: ServedRoute[], limit: ListLimit): string[] {
  const used = served.filter(({ clients }) => clients.length > 0);
  if (served.length === 1 || used.length === 0) return clientLines(view, "Clients", used[0]?.clients ?? [], limit);
  return used.flatMap(({ route, clients }) => clientLines(view, `Clients of ${route.name}`, clients, limit));
}

/** On a client's card. */
export function requestLines(view: View, requests: ClientRequest[], rows: number): string[] {
  return titledList("Requests, matched by URL", requests, rows, (request) => {
    return `${routeRow(view, request.route)} (${[`sent at line ${request.line}`, ...doubtsOf(request)].join(", ")})`;
  });
}
