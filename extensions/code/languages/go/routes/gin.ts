/** gin: an engine and its groups. The last of a route's handlers answers, and the others are middleware. */
import { type Framework, ruleForEach } from "../../../routes/framework.ts";
import { namesOf } from "../../../routes/handlers.ts";
import { ANY_METHOD, METHODS } from "../../../routes/model.ts";
import { asPrefix, rooted } from "../../../routes/paths.ts";
import { Router } from "../../../routes/router.ts";
import type { RuntimeCall } from "../../../routes/run/call.ts";
import { methodsIn, textsOf } from "../../../routes/run/texts.ts";
import type { Thunk } from "../../../routes/run/values.ts";
import { addRoute } from "./handlers.ts";

const named = (...names: string[]): string[] => names.map((name) => `github.com/gin-gonic/gin.${name}`);

export const gin: Framework = {
  name: "gin",
  packages: /^github\.com\/gin-gonic\/gin$/,
  joinsVerbatim: true,
  types: {
    ...ruleForEach(named("Engine"), () => "app" as const),
    ...ruleForEach(named("RouterGroup", "IRouter", "IRoutes"), () => "part" as const),
  },
  functions: ruleForEach(named("New", "Default"), () => (call) => new Router(gin, "app", call)),
  fields: { RouterGroup: (engine) => engine },
  methods: {
    ...ruleForEach(METHODS, (method) => (router, call) => declare(router, call, [method], call.args)),
    Any: (router, call) => declare(router, call, [ANY_METHOD], call.args),
    ...ruleForEach(["Handle", "Match"], () => (router, call) => {
      return declare(router, call, methodsIn(call.arg(0), ANY_METHOD), call.args.slice(1));
    }),
    ...ruleForEach(["Static", "StaticFS"], () => (router, call) => serveFiles(router, call, "/*filepath")),
    ...ruleForEach(["StaticFile", "StaticFileFS"], () => (router, call) => serveFiles(router, call, "")),
    Group: (router, call) => router.group(call, textsOf(call.arg(0)).map(asPrefix), namesOf(call.args.slice(1))),
    Use(router, call) {
      router.middleware.push(...namesOf(call.args));
      return router;
    },
  },
};

function declare(router: Router, call: RuntimeCall, methods: string[], [path, ...handlers]: Thunk[]): Router {
  const handler = handlers.at(-1);
  const middleware = namesOf(handlers.slice(0, -1));
  addRoute(router, call, { methods, paths: textsOf(path).map(rooted), handler, middleware });
  return router;
}

function serveFiles(router: Router, call: RuntimeCall, rest: string): Router {
  const paths = textsOf(call.arg(0)).map((path) => asPrefix(path) + rest);
  addRoute(router, call, { methods: ["GET", "HEAD"], paths, handler: undefined });
  return router;
}
