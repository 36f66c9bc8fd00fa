/** requests, httpx, aiohttp, the frameworks' test clients, and whatever is called as they are. */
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
const CONTAINERS = /^(dict|os|collections|redis|queue|unittest|mock)\b/;

export function request(call: RuntimeCall): RequestTarget | undefined {
  const receiver = call.receiver?.value;
  if (!call.receiver || isKnownNonClient(call, CONTAINERS)) return undefined;
  const verb = call.name === "websocket_connect" ? WEBSOCKET : call.name.toUpperCase();
  if (verb === "REQUEST" || verb === "STREAM") {
    return sentTo(methodsIn(call.arg(0, "method"), "GET"), basesOf(receiver), call.arg(1, "url"));
  }
  const isVerb = METHODS.includes(verb) || verb === WEBSOCKET;
  const bases = isOfTestCase(call) ? [""] : basesOf(receiver);
  return isVerb ? sentTo([verb], bases, call.arg(0, "url") ?? call.named.get("path")) : undefined;
}

/** The client that Django gives each test. */
function isOfTestCase({ row, receiver, frame }: RuntimeCall): boolean {
  const isGiven = /^(async_)?client$/.test(nameOf(receiverOf(row.callee))) && receiver?.value === undefined;
  return isGiven && frame.unit.isTest && isUsed(frame.program.workspace, django);
}

/** What a client puts before each URL. It is known for a library's own functions, and for a client that is seen to be made. */
function basesOf(client: RuntimeValue): string[] {
  if (client?.kind !== "foreign" || !CLIENTS.test(client.name)) return [HOLE];
  if (client.call) return textsOf(client.call.named.get("base_url"));
  return client.name.endsWith("()") ? [HOLE] : [""];
}
