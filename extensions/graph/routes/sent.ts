/** The requests that one piece of code sends. */
import type { Definition } from "../../code/link/model.ts";
import type { ClientRequest } from "../../code/routes/model.ts";
import type { View } from "../live/view.ts";
import { routesBehind } from "./definitions.ts";

export async function requestsFrom({ graph }: View, definition: Definition): Promise<ClientRequest[]> {
  const { path, startLine, endLine } = definition;
  const [route] = routesBehind(definition) ?? [];
  if (route && !route.inline) return [];
  const inText = await graph.requestsIn({ path, line: startLine, endLine });
  return route ? inText : inText.filter(({ enclosing }) => enclosing === definition);
}
