/** The routes that a URL such as `/${kind}.list` may mean, where an unknown part has to be one of a path's own words. */
import { escapeRegExp } from "../../text.ts";
import { allows, type MethodAndPath } from "./match.ts";
import type { Route } from "./model.ts";
import { HOLE } from "./run/texts.ts";

/** A URL that could mean more than this says nothing about any of them. */
const MAX_ROUTES = 40;

export function looseMatches(routes: readonly Route[], { method, path }: MethodAndPath): Route[] {
  const hasUnknownBase = path.startsWith(HOLE);
  const parts = (hasUnknownBase ? path.slice(HOLE.length) : path).split("/").filter(Boolean);
  const words = parts.filter((part) => /\w/.test(part));
  // `/api/${anything}` is a whole client's base, not a request.
  const hasWordPastFirstPart = words.length > 1 || (words.length === 1 && words[0] !== parts[0]);
  const endsInWord = /\w/.test(parts.at(-1) ?? "");
  const saysEnough = hasWordPastFirstPart || endsInWord;
  if (!saysEnough || !parts.some((part) => part.includes(HOLE))) return [];
  const segments = parts.map((part) => escapeRegExp(part).replaceAll(HOLE, "[^/]+"));
  const pattern = new RegExp(`${hasUnknownBase ? "" : "^"}/${segments.join("/")}/?$`);
  const found = routes.filter((route) => allows(route, method) && pattern.test(route.path));
  return found.length > MAX_ROUTES ? [] : found;
}
