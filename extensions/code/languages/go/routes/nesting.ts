/** The router that an `http.Handler` is, under any middleware. */
import { callsInBlock, nameOf, receiverOf } from "../../../read/sketch.ts";
import type { Router } from "../../../routes/router.ts";
import type { RuntimeCall } from "../../../routes/run/call.ts";
import { callBehind } from "../../../routes/run/evaluate.ts";
import { enterFunction } from "../../../routes/run/invoke.ts";
import { functionIn } from "../../../routes/run/linked.ts";
import { type Instance, known, type Thunk } from "../../../routes/run/values.ts";
import { embeddedIn, methodOf } from "./structs.ts";

export const MAX_LAYERS = 6;
export const SERVE_HTTP = "ServeHTTP";

/** The router that a handler mounts. One that is only passed the outer router, say to list its routes, has none. */
export function innerRouter(outer: Router, handler: Thunk | undefined): Router | undefined {
  const inner = routerIn(handler);
  return inner?.whole === outer.whole ? undefined : inner;
}

export function routerIn(handler: Thunk | undefined, layers = MAX_LAYERS): Router | undefined {
  const value = handler?.value;
  if (value?.kind === "router") return value;
  if (layers === 0) return undefined;
  const held = value?.kind === "instance" ? [...embeddedIn(value), ...delegatesOf(value)] : [];
  const { term, frame, at = 0 } = handler?.source ?? {};
  const receiver = nameOf(term) === SERVE_HTTP ? receiverOf(term ?? null) : undefined;
  if (receiver !== undefined) return routerIn(frame?.thunk(receiver, at), layers - 1);
  const call = callBehind(handler);
  const returned = call ? returnedBy(call) : [];
  for (const inner of [...held, ...returned, ...(call?.args ?? [])]) {
    const router = routerIn(inner, layers - 1);
    if (router) return router;
  }
  return undefined;
}

/** What a call returns, as in `return logged(mux)`. What the run cannot see, the linker may know from types. */
function returnedBy(call: RuntimeCall): Thunk[] {
  const { body, callee, args } = call;
  if (callee.value === undefined) return [known(call.callBack(functionIn(callee), args))];
  return body?.block.returns?.map((term) => body.thunk(term, Number.POSITIVE_INFINITY)) ?? [];
}

/** What a struct's `ServeHTTP` passes its requests on to. */
function delegatesOf(instance: Instance): Thunk[] {
  const serve = methodOf(instance, SERVE_HTTP)?.value;
  const frame = serve?.kind === "function" ? enterFunction(serve, undefined, serve.frame) : undefined;
  const calls = frame ? callsInBlock(frame.block).map((row) => frame.call(row)) : [];
  return calls.flatMap(({ name, receiver }) => (name === SERVE_HTTP && receiver ? receiver : []));
}
