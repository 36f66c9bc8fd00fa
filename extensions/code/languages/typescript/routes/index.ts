import type { Routing } from "../../../routes/framework.ts";
import { request } from "./clients.ts";
import { express } from "./express.ts";
import { fastify } from "./fastify.ts";
import { hono } from "./hono.ts";
import { koa } from "./koa.ts";
import { looksLikeRoute } from "./look-alikes.ts";
import { nest } from "./nest.ts";
import { next } from "./next.ts";
import { functions, methods } from "./standard.ts";

export const routing: Routing = {
  frameworks: [fastify, express, koa, hono, nest, next],
  functions,
  methods,
  request,
  looksLikeRoute,
};
