/** Hono, and its OpenAPI variant. */
import { type Framework, ruleForEach } from "../../../routes/framework.ts";
import { namesOf } from "../../../routes/handlers.ts";
import { asRouter, Router } from "../../../routes/router.ts";
import { HOLE, methodsIn, textsOf } from "../../../routes/run/texts.ts";
import { fieldOf } from "../../../routes/run/values.ts";
import { chaining, declare, forVerbs, pathsOf } from "./verbs.ts";

const APPS = ["hono.Hono", "hono/tiny.Hono", "hono/quick.Hono", "@hono/zod-openapi.OpenAPIHono"];

export const hono: Framework = {
  name: "Hono",
  packages: /^(hono(\/|$)|@hono\/zod-openapi$)/,
  parameterNames: /^app$/,
  types: ruleForEach(APPS, () => "part" as const),
  functions: {
    ...ruleForEach(
      [...APPS, "hono/factory.createFactory().createApp"],
      () => (call) => new Router(hono, "either", call),
    ),
    "hono/factory.createFactory().createHandlers": (call) => ({ kind: "list", items: call.args }),
    "@hono/zod-openapi.createRoute": (call) => call.arg(0)?.value,
  },
  methods: {
    ...forVerbs((method) => (router, call) => {
      const [first, ...others] = call.args;
      // Without a path, a verb goes on with the path of the one before it.
      const hasPath = first?.value?.kind === "text" || (others.length > 0 && first?.value?.kind !== "function");
      const paths = hasPath ? pathsOf(first) : (router.declarations.at(-1)?.paths ?? [""]);
      const handlers = hasPath ? others : call.args;
      return handlers.length > 0 ? declare(router, call, [method], paths, handlers) : undefined;
    }),
    ...chaining("onError", "notFound"),
    ...ruleForEach(["doc", "doc31"], () => (router, call) => declare(router, call, ["GET"], pathsOf(call.arg(0)), [])),
    on: (router, call) =>
      declare(router, call, methodsIn(call.arg(0), "ALL"), pathsOf(call.arg(1)), call.args.slice(2)),
    openapi(router, call) {
      const method = fieldOf(call.arg(0), "method");
      const path = fieldOf(call.arg(0), "path");
      return declare(router, call, methodsIn(method, "ALL"), textsOf(path, HOLE), call.args.slice(1, 2));
    },
    use(router, call) {
      const hasPath = call.arg(0)?.value?.kind === "text";
      const isForAll = !hasPath || pathsOf(call.arg(0)).some((path) => /^\/?\*$/.test(path));
      if (isForAll) router.middleware.push(...namesOf(call.args.slice(hasPath ? 1 : 0)));
      return router;
    },
    route: (router, call) => router.mount(call, pathsOf(call.arg(0)), asRouter(call.arg(1)?.value)),
    basePath: (router, call) => router.group(call, pathsOf(call.arg(0))),
  },
};
