/** Express 4 and 5. */
import { callsInBlock, receiverOf } from "../../../read/sketch.ts";
import { type Framework, ruleForEach } from "../../../routes/framework.ts";
import { namesOf } from "../../../routes/handlers.ts";
import { Router } from "../../../routes/router.ts";
import { chaining, declare, forVerbs, pathsOf, use, verbs } from "./verbs.ts";

export const express: Framework = {
  name: "Express",
  packages: /^express(-promise-router)?$/,
  parameterNames: /^(app|server)$|router$/i,
  types: {
    "express.Express": "app",
    "express.Application": "app",
    "express.Router": "part",
    "express.IRouter": "part",
  },
  functions: {
    express: (call) => new Router(express, "either", call),
    ...ruleForEach(["express.Router", "express-promise-router"], () => (call) => new Router(express, "part", call)),
  },
  methods: {
    ...verbs,
    ...chaining("set", "enable", "disable", "engine", "param"),
    use,
    route: (router, call) => router.group(call, pathsOf(call.arg(0)), [], singlePathRoute),
  },
};

/** What `router.route(path)` returns. Its `all` is how middleware is added to the verbs that follow. */
const singlePathRoute: Framework = {
  ...express,
  methods: {
    ...forVerbs((method) => (router, call) => declare(router, call, [method], [""], call.args)),
    all(router, call) {
      const { block } = call.frame;
      const isChained = callsInBlock(block).some(({ callee }) => receiverOf(callee) === block.calls.indexOf(call.row));
      if (!isChained) return declare(router, call, ["ALL"], [""], call.args);
      router.middleware.push(...namesOf(call.args));
      return router;
    },
  },
};
