/** The steps of a path that cross HTTP. */

import type { CallSite, Definition } from "../../code/link/model.ts";
import { isCallable, isType, membersOf } from "../kinds.ts";
import type { View } from "../live/view.ts";
import { routeAsDefinition, routesBehind } from "./definitions.ts";
import { doubtsOf, matchRemark } from "./rows.ts";
import { requestsFrom } from "./sent.ts";

export interface HttpStep {
  to: Definition;
  how: "sends a request" | "is handled by";
  site?: CallSite;
  remark?: string;
}

export async function requestSteps(view: View, from: Definition): Promise<HttpStep[]> {
  const requests = await requestsFrom(view, from);
  return requests
    .toSorted((a, b) => doubtsOf(a).length - doubtsOf(b).length)
    .map((request) => ({
      to: routeAsDefinition(request.route),
      how: "sends a request",
      site: request,
      remark: matchRemark(request),
    }));
}

/** A class that is a handler handles the request with one of its methods. */
export function handlerSteps({ graph }: View, from: Definition): HttpStep[] {
  const handler = routesBehind(from)?.[0]?.handler;
  if (!handler) return [];
  const methods = isType(handler) ? membersOf(graph, handler) : [];
  return [handler, ...methods.filter(isCallable)].map((to) => ({ to, how: "is handled by" }));
}
