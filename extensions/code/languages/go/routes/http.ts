/** The standard library's `ServeMux`, with the methods and wildcards of Go 1.22. */
import { type Framework, ruleForEach } from "../../../routes/framework.ts";
import { ANY_METHOD } from "../../../routes/model.ts";
import { asPrefix } from "../../../routes/paths.ts";
import { Router } from "../../../routes/router.ts";
import type { RuntimeCall } from "../../../routes/run/call.ts";
import { HOLE, textsOf } from "../../../routes/run/texts.ts";
import { addRoute } from "./handlers.ts";
import { innerRouter, routerIn } from "./nesting.ts";

/** `[METHOD ][host]/path`. */
const PATTERN = /^(?:([A-Z]+|…)\s+)?(?:[^/…]*(?=\/))?(.*)$/;

export const http: Framework = {
  name: "net/http",
  packages: /^net\/http$/,
  joinsVerbatim: true,
  types: { "net/http.ServeMux": "either" },
  functions: {
    "net/http.NewServeMux": (call) => new Router(http, "either", call),
    ...ruleForEach(
      ["net/http.Handle", "net/http.HandleFunc"],
      () => (call) => handle(new Router(http, "app", call), call),
    ),
    "net/http.StripPrefix"(call) {
      const inner = routerIn(call.arg(1));
      return inner && new Router(http, "app", call).mount(call, textsOf(call.arg(0)).map(asPrefix), inner);
    },
  },
  methods: ruleForEach(["Handle", "HandleFunc"], () => handle),
};

function handle(mux: Router, call: RuntimeCall): undefined {
  const inner = innerRouter(mux, call.arg(1));
  if (inner) {
    // The inner router sees the whole path, unless `StripPrefix` stands between.
    mux.mount(call, [""], inner);
    return undefined;
  }
  for (const [method, path] of textsOf(call.arg(0)).map(methodAndPath)) {
    const isSubtree = path.endsWith("/") && path !== "/";
    addRoute(mux, call, { methods: [method], paths: [isSubtree ? `${path}{*}` : path], handler: call.arg(1) });
  }
  return undefined;
}

export function methodAndPath(pattern: string): [method: string, path: string] {
  const [, method = HOLE, path = ""] = PATTERN.exec(pattern) ?? [];
  return [method === HOLE ? ANY_METHOD : method, path];
}
