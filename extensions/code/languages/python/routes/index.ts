import type { Routing } from "../../../routes/framework.ts";
import { request } from "./clients.ts";
import { looksLikeRoute } from "./decorators.ts";
import { django } from "./django.ts";
import { fastapi } from "./fastapi.ts";
import { flask } from "./flask.ts";
import { functions, methods } from "./standard.ts";
import { fieldFromSetUp } from "./test-cases.ts";

export const routing: Routing = {
  frameworks: [fastapi, flask, django],
  functions,
  methods,
  memberOf: fieldFromSetUp,
  request,
  looksLikeRoute,
};
