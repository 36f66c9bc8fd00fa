/** Fastify, with `fastify-plugin` and `@fastify/autoload`. */

import { type Framework, ruleForEach } from "../../../routes/framework.ts";
import { namesOf } from "../../../routes/handlers.ts";
import { Router } from "../../../routes/router.ts";
import type { RuntimeCall } from "../../../routes/run/call.ts";
import { runtimeMemberOf } from "../../../routes/run/members.ts";
import { methodsIn, textsOf } from "../../../routes/run/texts.ts";
import { fieldOf, known, native, optionOf, type RuntimeValue, type Thunk } from "../../../routes/run/values.ts";
import { autoloaded } from "./autoload.ts";
import { chaining, forVerbs, isClearlyRoute } from "./verbs.ts";

const HOOKS = ["onRequest", "preParsing", "preValidation", "preHandler"];
const AUTOLOAD = /^(@fastify\/|fastify-)autoload\b/;

/** The plugins that share the instance which registers them, and so take no prefix. */
const unscoped = new WeakSet<NonNullable<RuntimeValue>>();

export const fastify: Framework = {
  name: "Fastify",
  packages: /^(fastify|fastify-plugin|fastify-autoload|@fastify\/autoload)$/,
  parameterNames: /^(fastify|app|server|instance)$/,
  types: { "fastify.FastifyInstance": "part" },
  functions: {
    ...ruleForEach(["fastify", "fastify.fastify"], () => (call) => new Router(fastify, "app", call)),
    ...ruleForEach(["fastify-plugin", "fastify-plugin.fastifyPlugin"], () => (call) => {
      const plugin = native((use) => use.callBack(call.arg(0)?.value, use.args));
      if (plugin && !fieldOf(call.arg(1), "encapsulate")) unscoped.add(plugin);
      return plugin;
    }),
  },
  methods: {
    ...forVerbs((method) => (router, call) => {
      const [path, second, third] = call.args;
      const handler = third ?? fieldOf(second, "handler") ?? second;
      return declare(router, call, [method], path, second, handler);
    }),
    ...chaining("withTypeProvider", "decorate", "decorateRequest", "decorateReply", "setErrorHandler", "addSchema"),
    route(router, call) {
      const options = call.arg(0);
      const path = fieldOf(options, "url") ?? fieldOf(options, "path") ?? known(undefined);
      const methods = methodsIn(fieldOf(options, "method"), "ALL");
      return declare(router, call, methods, path, options, fieldOf(options, "handler"));
    },
    addHook(router, call) {
      if (HOOKS.includes(textsOf(call.arg(0)).join())) router.middleware.push(...namesOf([call.arg(1)]));
      return router;
    },
    register(router, call) {
      const plugin = call.arg(0)?.value;
      const options = call.arg(1);
      if (plugin?.kind !== "foreign") register(router, call, plugin, textsOf(optionOf(options, "prefix")), options);
      else if (AUTOLOAD.test(plugin.name)) {
        const passed = fieldOf(options, "options");
        for (const each of autoloaded(call)) register(router, call, each.plugin, each.prefixes, passed);
      }
      return router;
    },
  },
};

function register(
  router: Router,
  call: RuntimeCall,
  given: RuntimeValue,
  prefixes: string[],
  options: Thunk | undefined,
): void {
  // `register(import("./plugin.js"))` takes the default export.
  const plugin = given?.kind === "module" ? runtimeMemberOf(given, "default", call.frame)?.value : given;
  const instance = plugin && unscoped.has(plugin) ? router : router.group(call, prefixes);
  call.callBack(plugin, [known(instance), options ?? known({ kind: "record", fields: new Map() })]);
}

function declare(
  router: Router,
  call: RuntimeCall,
  methods: string[],
  path: Thunk | undefined,
  options: Thunk | undefined,
  handler: Thunk | undefined,
): Router {
  const paths = textsOf(path);
  if (router.isGuessed && (!handler || !isClearlyRoute(paths, handler))) return router;
  const middleware = namesOf(HOOKS.map((hook) => fieldOf(options, hook)));
  return router.add({ origin: call, methods, paths, handler, middleware });
}
