/** The clients of `net/http` and `httptest`. */
import { isKnownNonClient, sentTo } from "../../../routes/clients.ts";
import type { RequestTarget } from "../../../routes/framework.ts";
import type { RuntimeCall } from "../../../routes/run/call.ts";
import { methodsIn } from "../../../routes/run/texts.ts";

/** Containers, which also have a `Get`. */
const NON_CLIENTS = /^(net\/url|sync|.*redis)\b/;

export function request(call: RuntimeCall): RequestTarget | undefined {
  if (call.name.startsWith("NewRequest")) {
    const [method, url] = call.args.slice(call.name.endsWith("WithContext") ? 1 : 0);
    return sentTo(methodsIn(method, "GET"), [""], url);
  }
  const verb = /^(Get|Head|Post)(Form)?$/.exec(call.name)?.[1];
  return verb && !isKnownNonClient(call, NON_CLIENTS) ? sentTo([verb.toUpperCase()], [""], call.arg(0)) : undefined;
}
