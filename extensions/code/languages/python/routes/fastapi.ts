/** FastAPI, and the Starlette under it. */
import { type Framework, type RouterMethod, ruleForEach } from "../../../routes/framework.ts";
import { namesOf } from "../../../routes/handlers.ts";
import { METHODS, WEBSOCKET } from "../../../routes/model.ts";
import { asRouter, Router } from "../../../routes/router.ts";
import type { RuntimeCall } from "../../../routes/run/call.ts";
import { HOLE, methodsIn, textsOf } from "../../../routes/run/texts.ts";
import { itemsOf, native, type Thunk } from "../../../routes/run/values.ts";

const APPS = ["fastapi.FastAPI", "fastapi.applications.FastAPI", "starlette.applications.Starlette"];
const ROUTERS = ["fastapi.APIRouter", "fastapi.routing.APIRouter", "starlette.routing.Router"];

export const fastapi: Framework = {
  name: "FastAPI",
  packages: /^(fastapi|starlette)(\.|$)/,
  joinsVerbatim: true,
  parameterNames: /^(app|router)$/,
  types: { ...ruleForEach(APPS, () => "app" as const), ...ruleForEach(ROUTERS, () => "part" as const) },
  functions: {
    ...ruleForEach(APPS, () => (call) => withOptions(new Router(fastapi, "app", call), call)),
    ...ruleForEach(ROUTERS, () => (call) => withOptions(new Router(fastapi, "part", call), call)),
  },
  methods: {
    ...ruleForEach(
      METHODS.map((method) => method.toLowerCase()),
      (verb) => decorator(verb.toUpperCase()),
    ),
    ...ruleForEach(["api_route", "route"], () => decorator()),
    ...ruleForEach(["websocket", "websocket_route"], () => decorator(WEBSOCKET)),
    ...ruleForEach(
      ["add_api_route", "add_route"],
      () => (router, call) => declare(router, call, call.arg(1, "endpoint")),
    ),
    ...ruleForEach(["add_api_websocket_route", "add_websocket_route"], () => (router, call) => {
      return declare(router, call, call.arg(1, "endpoint"), WEBSOCKET);
    }),
    include_router(router, call) {
      const child = asRouter(call.arg(0, "router")?.value);
      return router.mount(call, textsOf(call.option("prefix")), child, dependenciesOf(call));
    },
    mount,
    "prefix=": forgetPrefix,
  },
};

function withOptions(router: Router, call: RuntimeCall): Router {
  // An application has no prefix.
  if (router.role === "part") router.prefixes = textsOf(call.option("prefix"));
  router.middleware.push(...dependenciesOf(call));
  addRoutes(router, call.named.get("routes"));
  return router;
}

/** A new prefix holds only for the routes that are declared after it, and the order of modules is not known. */
function forgetPrefix(router: Router, call: RuntimeCall): undefined {
  // Class-based views clear the prefix once their routes are declared, which changes no path.
  const isCleared = textsOf(call.arg(0)).every((prefix) => prefix === "");
  if (router.role === "part" && !isCleared && !call.frame.isForTest) router.prefixes = [HOLE];
  return undefined;
}

function decorator(method?: string): RouterMethod {
  return (router, call) =>
    native((applied) => {
      declare(router, call, applied.arg(0), method);
      return applied.arg(0)?.value;
    });
}

function declare(router: Router, call: RuntimeCall, handler: Thunk | undefined, method?: string): undefined {
  const methods = method ? [method] : methodsIn(call.named.get("methods"), "GET");
  const paths = textsOf(call.arg(0, "path"));
  const isPath = paths.every((path) => path === "" || path.startsWith("/"));
  if (router.isGuessed && !isPath) return undefined;
  router.add({ origin: call, methods, paths, handler, middleware: dependenciesOf(call) });
  return undefined;
}

function mount(router: Router, call: RuntimeCall): undefined {
  const group = router.group(call, textsOf(call.arg(0, "path")));
  group.mount(call, [""], asRouter(call.arg(1, "app")?.value));
  addRoutes(group, call.named.get("routes"));
  return undefined;
}

/** Starlette's list of `Route(...)` and `Mount(...)`. */
function addRoutes(router: Router, routes: Thunk | undefined): void {
  for (const { value } of itemsOf(routes)) {
    const call = value?.kind === "foreign" ? value.call : undefined;
    if (call?.name === "Mount") mount(router, call);
    else if (call?.name === "WebSocketRoute") declare(router, call, call.arg(1, "endpoint"), WEBSOCKET);
    else if (call?.name.endsWith("Route")) declare(router, call, call.arg(1, "endpoint"));
  }
}

/** What stands in each `Depends(...)`. */
function dependenciesOf(call: RuntimeCall): string[] {
  const given = itemsOf(call.named.get("dependencies"));
  return namesOf(given.map(({ value }) => (value?.kind === "foreign" ? value.call?.arg(0, "dependency") : undefined)));
}
