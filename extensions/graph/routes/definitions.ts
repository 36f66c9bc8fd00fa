/** The tools walk from definition to definition, so a route or a nameless handler gets a placeholder definition. */
import type { CallSite, Definition } from "../../code/link/model.ts";
import type { Route } from "../../code/routes/model.ts";
import type { View } from "../live/view.ts";
import { handlerCode } from "./rows.ts";

const routesByPlaceholder = new WeakMap<Definition, Route[]>();
/** By the first of their routes. */
const placeholders = new WeakMap<Route, Definition[]>();

/** Lets a route take part where a definition is expected. One handler may serve several routes. */
export function routeAsDefinition(first: Route, ...others: Route[]): Definition {
  const routes = [first, ...others];
  const name = others.length > 0 ? `${first.name} and ${others.length} more` : first.name;
  const made = placeholders.get(first) ?? [];
  const known = made.find((each) => each.name === name);
  if (known) return known;
  const { path, line, endLine } = first.inline
    ? handlerCode(first)
    : { ...first.declared, endLine: first.declared.line };
  const place = { path, line, startLine: line, endLine };
  const placeholder: Definition = {
    name,
    qualifiedName: name,
    kind: "function",
    ...place,
    signature: name,
    doc: "",
    owner: undefined,
  };
  placeholders.set(first, [...made, placeholder]);
  routesByPlaceholder.set(placeholder, routes);
  return placeholder;
}

/** Undefined for a real definition. */
export function routesBehind(definition: Definition): Route[] | undefined {
  return routesByPlaceholder.get(definition);
}

/** The routes that a definition serves or stands for. */
export async function routesOfDefinition({ graph }: View, definition: Definition): Promise<Route[]> {
  return routesBehind(definition) ?? graph.routesServedBy(definition);
}

/** The placeholder for the nameless handler that holds a line, unless a definition inside that handler does. */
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
