import type { Routing } from "../../../routes/framework.ts";
import { request } from "./clients.ts";
import { fastapi } from "./fastapi.ts";
import { functions, methods } from "./standard.ts";

export const routing: Routing = { frameworks: [fastapi], functions, methods, request };
