/** A URL that code asks its framework for by a route's label, as with Django's `reverse("shop:cart")`. */
import type { Route } from "./model.ts";
import { mapText } from "./run/texts.ts";
import type { RuntimeValue } from "./run/values.ts";

/** Requests are read before the routes are known, so this stands in for the path until then. */
const PLACEHOLDER = /\/⟦([^⟦⟧]*)⟧/;

export function urlLabelled(label: RuntimeValue): RuntimeValue {
  return mapText(label, (text) => `/⟦${text}⟧`);
}

/** The URL with the path of each route that has its label. One without a label stays as it is. */
export function withLabelResolved(url: string, routes: readonly Route[]): string[] {
  const label = PLACEHOLDER.exec(url)?.[1];
  if (label === undefined) return [url];
  const paths = routes.filter(({ labels }) => labels.includes(label)).map(({ path }) => path);
  return [...new Set(paths)].map((path) => url.replace(PLACEHOLDER, () => path));
}
