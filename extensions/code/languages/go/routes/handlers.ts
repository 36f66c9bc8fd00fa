/** Which code answers a route, under the middleware and the adapters around it. */
import { nameOf } from "../../../read/sketch.ts";
import type { RouteDeclaration, Router } from "../../../routes/router.ts";
import type { RuntimeCall } from "../../../routes/run/call.ts";
import { callBehind } from "../../../routes/run/evaluate.ts";
import { alternativesOf } from "../../../routes/run/texts.ts";
import type { Closure, Thunk } from "../../../routes/run/values.ts";
import { isDisabledByFlag } from "./flags.ts";
import { MAX_LAYERS, SERVE_HTTP } from "./nesting.ts";
import { methodOf } from "./structs.ts";

const HANDLER_TYPE = /^Handler(Func)?$/;
const BASIC_TYPE = /^(string|bool|error|u?int\d*|float\d+)$/;

export function addRoute(router: Router, call: RuntimeCall, route: Omit<RouteDeclaration, "origin">): undefined {
  if (isDisabledByFlag(call)) return undefined;
  router.add({ ...route, origin: call, handler: innermostHandler(route.handler, route.paths) });
  return undefined;
}

export function innermostHandler(handler: Thunk | undefined, paths: string[], layers = MAX_LAYERS): Thunk | undefined {
  const value = handler?.value;
  const call = callBehind(handler);
  const adapted = !call && value?.kind === "function" ? adaptedBy(value, paths) : undefined;
  const inner = call ? wrappedBy(call) : adapted;
  if (inner && layers > 0) return innermostHandler(inner, paths, layers - 1);
  if (value?.kind === "instance") return methodOf(value, SERVE_HTTP) ?? handler;
  return call && isPassedOnlyHelpers(call) ? call.callee : handler;
}

/** The handler that a call of middleware wraps, which is known by the type of its parameter. */
function wrappedBy({ callee: { value }, args }: RuntimeCall): Thunk | undefined {
  const parameters = value?.kind === "function" ? (value.block.parameters ?? []) : [];
  return args[parameters.findLastIndex(([, type]) => HANDLER_TYPE.test(nameOf(type)))];
}

/** In `serveFile(name, strings.ToUpper)`, the function that is passed could not handle a request. */
function isPassedOnlyHelpers({ callee, args }: RuntimeCall): boolean {
  const passed = args.flatMap(({ value }) => (value?.kind === "function" ? value.block : []));
  const types = passed.flatMap(({ parameters = [] }) => parameters.map(([, type]) => nameOf(type)));
  return callee.value?.kind === "function" && types.length > 0 && types.every((type) => BASIC_TYPE.test(type));
}

/** The `ping` of `add(router, "ping", ping)`, where `add` registers an anonymous function that wraps it. */
function adaptedBy({ block, frame }: Closure, paths: string[]): Thunk | undefined {
  if (block.name !== undefined) return undefined;
  const given = (frame.block.parameters ?? []).flatMap(([name]) => frame.lookUp(name, frame.block.at) ?? []);
  const texts = given.flatMap(({ value }) => (value?.kind === "text" ? alternativesOf(value).filter(Boolean) : []));
  // A mere prefix would be shared by many routes, and the function beside it would be middleware.
  const isGivenPath = texts.some((text) => paths.every((path) => path.replace(/\.\w+$/, "").endsWith(text)));
  const functions = given.filter(({ value }) => value?.kind === "function");
  return isGivenPath && functions.length === 1 ? functions[0] : undefined;
}
