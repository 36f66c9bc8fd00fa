/** The calls that a reader would take for the declaration of a route. */
import { isTerm, nameOf, receiverOf, writtenText } from "../../../read/sketch.ts";
import { asRouter } from "../../../routes/router.ts";
import type { RuntimeCall } from "../../../routes/run/call.ts";
import { isNestVerb } from "./nest.ts";
import { isClearlyRoute, VERBS } from "./verbs.ts";

const ROUTER_NAME = /^(app|server|fastify|routes)$|router$/i;
const REQUEST_NAME = /^_?(req|request|ctx|c)$/;

export function looksLikeRoute(call: RuntimeCall): boolean {
  return isVerbWithPath(call) || isComputedVerb(call) || isNestVerb(call);
}

/** `x.get("/users", handler)`, where either `x` is named like a router or the handler takes a request. */
function isVerbWithPath({ name, row, args }: RuntimeCall): boolean {
  if (!VERBS.includes(name) || args.length < 2 || !writtenText(row.args[0]).startsWith("/")) return false;
  const handler = args.at(-1);
  const [first] = handler?.value?.kind === "function" ? (handler.value.block.parameters ?? []) : [];
  const [parameter = ""] = first ?? [];
  const isOnRouter = ROUTER_NAME.test(nameOf(receiverOf(row.callee)));
  return REQUEST_NAME.test(parameter) || (isOnRouter && isClearlyRoute([], handler));
}

/** `router[route.method](route.path, route.handler)` */
function isComputedVerb({ row: { callee, at, args }, frame }: RuntimeCall): boolean {
  if (!isTerm(callee, "[]") || args.length <= 1) return false;
  const [, object] = callee;
  return asRouter(frame.thunk(object, at).value) !== undefined;
}
