/** The requests of `requests`, httpx, aiohttp, the frameworks' test clients, and anything called like them. */
import { nameOf, receiverOf } from "../../../read/sketch.ts";
import { isKnownNonClient, sentTo } from "../../../routes/clients.ts";
import type { RequestTarget } from "../../../routes/framework.ts";
import { METHODS, WEBSOCKET } from "../../../routes/model.ts";
import type { RuntimeCall } from "../../../routes/run/call.ts";
import { HOLE, methodsIn, textsOf } from "../../../routes/run/texts.ts";
import type { RuntimeValue } from "../../../routes/run/values.ts";
import { isUsed } from "../../../routes/usage.ts";
import { django } from "./django.ts";

const CLIENTS =
  /^(requests|httpx|aiohttp|flask\.testing|(fastapi|starlette)\.testclient|(django|rest_framework)\.test)\b/;
/** Containers and mocks, which also have methods such as `get` and `patch`. */
const NON_CLIENTS = /^(dict|os|collections|redis|queue|unittest|mock)\b/;

export function request(call: RuntimeCall): RequestTarget | undefined {
  const receiver = call.receiver?.value;
  if (!call.receiver || isKnownNonClient(call, NON_CLIENTS)) return undefined;
  const verb = call.name === "websocket_connect" ? WEBSOCKET : call.name.toUpperCase();
  if (verb === "REQUEST" || verb === "STREAM") {
    return sentTo(methodsIn(call.arg(0, "method"), "GET"), basesOf(receiver), call.arg(1, "url"));
  }
  const isVerb = METHODS.includes(verb) || verb === WEBSOCKET;
  const bases = isOnDjangoTestClient(call) ? [""] : basesOf(receiver);
  return isVerb ? sentTo([verb], bases, call.arg(0, "url") ?? call.named.get("path")) : undefined;
}

/** Django gives each test case a `self.client`, which no code of the workspace assigns. */
function isOnDjangoTestClient({ row, receiver, frame }: RuntimeCall): boolean {
  const isGiven = /^(async_)?client$/.test(nameOf(receiverOf(row.callee))) && receiver?.value === undefined;
  return isGiven && frame.unit.isTest && isUsed(frame.program.workspace, django);
}

/** What a client puts before each URL. It is known for a library's own functions, and for a client that is seen to be made. */
function basesOf(client: RuntimeValue): string[] {
  if (client?.kind !== "foreign" || !CLIENTS.test(client.name)) return [HOLE];
  if (client.call) return textsOf(client.call.named.get("base_url"));
  return client.name.endsWith("()") ? [HOLE] : [""];
}
