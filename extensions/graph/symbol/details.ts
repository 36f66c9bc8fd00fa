/** The answer of `graph_symbol` as data. Only `limit` cuts it. */

import type { CallSite, Definition, ReferenceKind } from "../../code/link/model.ts";
import { displayPath, type View } from "../live/view.ts";
import { type RouteDetails, routeDetails } from "../routes/rows.ts";
import type { SymbolCard } from "./card.ts";
import type { ServedRoute } from "./routes.ts";

interface SiteDetails {
  path: string;
  line: number;
  certainty: "linked" | "name";
}

export interface SymbolDetails {
  symbols: {
    name: string;
    path: string;
    line: number;
    callers: SiteDetails[];
    references: (SiteDetails & { kind: ReferenceKind })[];
  }[];
  /** The routes that were named, and those that the symbols serve. Absent if there are none. */
  routes?: (RouteDetails & { clients: { path: string; line: number; certainty: "url" | "computed" }[] })[];
}

/** A definition in a file's outline, whose uses nobody has looked for. */
export type Outlined = Pick<SymbolCard, "definition"> & Partial<SymbolCard>;

export function symbolDetails(view: View, cards: Outlined[], named: ServedRoute[], limit: number): SymbolDetails {
  // A definition may come both from an outline and by its name. The card that has callers wins.
  const fullest = new Map<Definition, Outlined>();
  for (const card of cards) if (!fullest.get(card.definition)?.callers) fullest.set(card.definition, card);

  function withDetails<Site extends CallSite>(sites?: { linked: Site[]; byName: readonly Site[] }) {
    const { linked = [], byName = [] } = sites ?? {};
    const all = [...linked.slice(0, limit), ...byName.slice(0, limit)].slice(0, limit);
    return all.map((site, at) => {
      const certainty = at < linked.length ? "linked" : "name";
      const details: SiteDetails = { path: displayPath(view, site.path), line: site.line, certainty };
      return { site, details };
    });
  }

  const symbols = [...fullest.values()].map(({ definition, callers, references }) => ({
    name: definition.qualifiedName,
    path: displayPath(view, definition.path),
    line: definition.line,
    callers: withDetails(callers).map(({ details }) => details),
    references: withDetails(references).map(({ site, details }) => ({ ...details, kind: site.kind })),
  }));
  const served = new Map([...named, ...cards.flatMap((card) => card.served ?? [])].map((it) => [it.route, it.clients]));
  const routes = [...served].map(([route, clients]) => ({
    ...routeDetails(view, route),
    clients: clients.slice(0, limit).map(({ path, line, isComputed }) => ({
      path: displayPath(view, path),
      line,
      certainty: isComputed ? ("computed" as const) : ("url" as const),
    })),
  }));
  return routes.length > 0 ? { symbols, routes } : { symbols };
}
