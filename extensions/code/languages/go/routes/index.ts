import type { Routing } from "../../../routes/framework.ts";
import { chi } from "./chi.ts";
import { request } from "./clients.ts";
import { gin } from "./gin.ts";
import { http } from "./http.ts";
import { looksLikeRoute } from "./look-alikes.ts";
import { functions } from "./standard.ts";
import { globalNamed, structMember } from "./structs.ts";

export const routing: Routing = {
  frameworks: [http, gin, chi],
  functions,
  methods: {},
  globalNamed,
  memberOf: structMember,
  request,
  looksLikeRoute,
};
