/** The routes of libraries that have no rule, such as gorilla/mux and Echo, are spelled like those that do. */
import { writtenText } from "../../../read/sketch.ts";
import { asRouter } from "../../../routes/router.ts";
import type { RuntimeCall } from "../../../routes/run/call.ts";
import { functionIn } from "../../../routes/run/linked.ts";
import { VERB } from "./spellings.ts";

/** A verb with a written path and a function. */
export function looksLikeRoute(call: RuntimeCall): boolean {
  if (!VERB.test(call.name) || !writtenText(call.row.args[0]).startsWith("/")) return false;
  const receiver = call.receiver?.value;
  const hasRule = asRouter(receiver) !== undefined || (receiver?.kind === "foreign" && receiver.name === "net/http");
  return !hasRule && call.args.slice(1).some((arg) => functionIn(arg));
}
