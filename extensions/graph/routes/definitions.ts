/** The tools walk from definition to definition. A route, or a handler without a name, takes part through a stand-in. */
import type { CallSite, Definition } from "../../code/link/model.ts";
import type { Route } from "../../code/routes/model.ts";
import type { View } from "../live/view.ts";
import { handlerCode } from "./rows.ts";

const routesByStandIn = new WeakMap<Definition, Route[]>();
/** By the first of their routes. */
const standIns = new WeakMap<Route, Definition[]>();

/** Lets a route take part where a definition is expected. One handler may serve several routes. */
export function routeAsDefinition(first: Route, ...others: Route[]): Definition {
  const routes = [first, ...others];
  const name = others.length > 0 ? `${first.name} and ${others.length} more` : first.name;
  const made = standIns.get(first) ?? [];
  const known = made.find((each) => each.name === name);
  if (known) return known;
  const { path, line, endLine } = first.inline
    ? handlerCode(first)
    : { ...first.declared, endLine: first.declared.line };
  const place = { path, line, startLine: line, endLine };
  const standIn: Definition = {
    name,
    qualifiedName: name,
    kind: "function",
    ...place,
    signature: name,
    doc: "",
    owner: undefined,
  };
  standIns.set(first, [...made, standIn]);
  routesByStandIn.set(standIn, routes);
  return standIn;
}

/** Undefined for a real definition. */
export function routesBehind(definition: Definition): Route[] | undefined {
  return routesByStandIn.get(definition);
}

/** The routes that a definition serves or stands for. */
export async function routesOfDefinition({ graph }: View, definition: Definition): Promise<Route[]> {
  return routesBehind(definition) ?? graph.routesServedBy(definition);
}

/** The stand-in for the nameless handler that holds a line, unless a definition inside that handler does. */
export async function handlerAround({ graph }: View, path: string, line: number): Promise<Definition | undefined> {
  const [first, ...others] = await graph.routesAround({ path, line, endLine: line });
  if (!first) return undefined;
  const inner = graph.at(path, line);
  return inner && inner.startLine > handlerCode(first).line ? undefined : routeAsDefinition(first, ...others);
}

/** The same site, which is said to be in its route if it lies in a nameless handler. */
export async function attributedToRoute<Site extends CallSite>(view: View, site: Site): Promise<Site> {
  const handler = await handlerAround(view, site.path, site.line);
  return handler ? { ...site, enclosing: handler } : site;
}
