/** chi: routers that are mounted, or are handed to a function by `Route` and `Group`. */
import { type Framework, ruleForEach } from "../../../routes/framework.ts";
import { namesOf } from "../../../routes/handlers.ts";
import { ANY_METHOD, METHODS } from "../../../routes/model.ts";
import { joinPaths } from "../../../routes/paths.ts";
import { Router } from "../../../routes/router.ts";
import type { RuntimeCall } from "../../../routes/run/call.ts";
import { functionIn } from "../../../routes/run/linked.ts";
import { methodsIn, textsOf } from "../../../routes/run/texts.ts";
import { known, type Thunk } from "../../../routes/run/values.ts";
import { addRoute, innermostHandler } from "./handlers.ts";
import { methodAndPath } from "./http.ts";
import { innerRouter } from "./nesting.ts";

const PACKAGES = ["github.com/go-chi/chi", "github.com/go-chi/chi/v4", "github.com/go-chi/chi/v5"];
const VERBS = METHODS.map((method) => method.charAt(0) + method.slice(1).toLowerCase());

const named = (...names: string[]): string[] => PACKAGES.flatMap((path) => names.map((name) => `${path}.${name}`));

export const chi: Framework = {
  name: "chi",
  packages: /^github\.com\/go-chi\/chi(\/v[45])?$/,
  types: {
    ...ruleForEach(named("Router"), () => "part" as const),
    ...ruleForEach(named("Mux"), () => "either" as const),
  },
  functions: ruleForEach(named("NewRouter", "NewMux"), () => (call) => new Router(chi, "either", call)),
  methods: {
    ...ruleForEach(VERBS, (verb) => (router, call) => declare(router, call, [verb.toUpperCase()], call.args)),
    ...ruleForEach(["Method", "MethodFunc"], () => (router, call) => {
      return declare(router, call, methodsIn(call.arg(0), ANY_METHOD), call.args.slice(1));
    }),
    ...ruleForEach(["Handle", "HandleFunc"], () => handle),
    Route: (router, call) => passToCallback(router.group(call, textsOf(call.arg(0))), call, call.arg(1)),
    Group: (router, call) => passToCallback(router.group(call, [""]), call, call.arg(0)),
    With: (router, call) => router.group(call, [""], namesOf(call.args)),
    Use(router, call) {
      router.middleware.push(...namesOf(call.args));
      return undefined;
    },
    Mount: mount,
  },
};

function declare(router: Router, call: RuntimeCall, methods: string[], [path, handler]: Thunk[]): undefined {
  return addRoute(router, call, { methods, paths: textsOf(path), handler });
}

/** A pattern may start with a method, as the standard library's does. */
function handle(router: Router, call: RuntimeCall): undefined {
  const inner = innerRouter(router, call.arg(1));
  if (inner) {
    router.mount(call, [""], inner);
    return undefined;
  }
  for (const [method, path] of textsOf(call.arg(0)).map(methodAndPath)) {
    addRoute(router, call, { methods: [method], paths: [path], handler: call.arg(1) });
  }
  return undefined;
}

function passToCallback(group: Router, call: RuntimeCall, callback: Thunk | undefined): Router {
  call.callBack(functionIn(callback), [known(group)]);
  return group;
}

function mount(router: Router, call: RuntimeCall): undefined {
  const prefixes = textsOf(call.arg(0));
  const handler = innermostHandler(call.arg(1), prefixes);
  const inner = innerRouter(router, call.arg(1));
  if (inner) {
    // Only another of chi's routers knows that the prefix has been matched.
    router.mount(call, inner.framework === chi ? prefixes : [""], inner);
  } else if (handler?.value?.kind === "function") {
    router.add({ origin: call, methods: [ANY_METHOD], paths: prefixes.map((path) => joinPaths(path, "*")), handler });
  } else {
    router.unlisted.push({ origin: call, prefixes });
    router.mount(call, prefixes, undefined);
  }
  return undefined;
}
