/** What an `http.Handler` is: a router under any middleware, or the code that answers. */
import { callsOf } from "../../../read/sketch.ts";
import type { Router } from "../../../routes/router.ts";
import { callBehind } from "../../../routes/run/evaluate.ts";
import { enter } from "../../../routes/run/invoke.ts";
import type { Instance, Thunk } from "../../../routes/run/values.ts";
import { embeddedIn, methodOf } from "./structs.ts";

const MAX_LAYERS = 6;
const SERVE = "ServeHTTP";

export function routerIn(handler: Thunk | undefined, layers = MAX_LAYERS): Router | undefined {
  const value = handler?.value;
  if (value?.kind === "router") return value;
  if (layers === 0) return undefined;
  const held = value?.kind === "instance" ? [...embeddedIn(value), ...delegatesOf(value)] : [];
  for (const inner of [...held, ...(callBehind(handler)?.args ?? [])]) {
    const router = routerIn(inner, layers - 1);
    if (router) return router;
  }
  return undefined;
}

/** What a struct's `ServeHTTP` passes its requests on to. */
function delegatesOf(instance: Instance): Thunk[] {
  const serve = methodOf(instance, SERVE)?.value;
  const frame = serve?.kind === "function" ? enter(serve, undefined, serve.frame) : undefined;
  const calls = frame ? callsOf(frame.block).map((row) => frame.call(row)) : [];
  return calls.flatMap(({ name, receiver }) => (name === SERVE && receiver ? receiver : []));
}

export function codeIn(handler: Thunk | undefined): Thunk | undefined {
  return (handler?.value?.kind === "instance" && methodOf(handler.value, SERVE)) || handler;
}
