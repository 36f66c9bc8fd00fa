/** Koa, with its router and `koa-mount`. */
import { type Framework, ruleForEach } from "../../../routes/framework.ts";
import { asRouter, Router } from "../../../routes/router.ts";
import { methodsIn, textsOf } from "../../../routes/run/texts.ts";
import { optionOf } from "../../../routes/run/values.ts";
import { chaining, declare, forVerbs, pathsOf, use } from "./verbs.ts";

const ROUTERS = ["koa-router", "@koa/router", "@koa/router.Router"];

export const koa: Framework = {
  name: "Koa",
  packages: /^(koa|koa-router|@koa\/router|koa-mount)$/,
  parameterNames: /router$/i,
  types: { koa: "app", ...ruleForEach(ROUTERS, () => "part" as const) },
  functions: {
    koa: (call) => new Router(koa, "app", call),
    ...ruleForEach(ROUTERS, () => (call) => {
      const router = new Router(koa, "part", call);
      router.prefixes = textsOf(optionOf(call.arg(0), "prefix"));
      return router;
    }),
    "koa-mount"(call) {
      const child = asRouter(call.args.at(-1)?.value);
      const prefixes = call.args.length > 1 ? textsOf(call.arg(0)) : [""];
      return child && new Router(koa, "part", call).mount(call, prefixes, child);
    },
  },
  methods: {
    ...forVerbs((method) => (router, call) => {
      // A route may have a name before its path.
      const isNamed = call.arg(1)?.value?.kind === "text";
      const [path, ...handlers] = call.args.slice(isNamed ? 1 : 0);
      return handlers.length > 0 ? declare(router, call, [method], pathsOf(path), handlers) : undefined;
    }),
    ...chaining("routes", "middleware", "param"),
    use,
    register: (router, call) =>
      declare(router, call, methodsIn(call.arg(1), "ALL"), pathsOf(call.arg(0)), call.args.slice(2, 3)),
    prefix(router, call) {
      router.prefixes = textsOf(call.arg(0));
      return router;
    },
  },
};
