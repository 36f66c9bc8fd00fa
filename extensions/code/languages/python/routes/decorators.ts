/** What the decorators of routes have in common, whatever their framework. */
import { writtenText } from "../../../read/sketch.ts";
import type { RuntimeCall } from "../../../routes/run/call.ts";

const VERB = /^(get|post|put|patch|delete|route|api_route|websocket)$/;

/** A verb with a written path, whose result is applied to a function. */
export function looksLikeRoute({ name, row, frame: { block } }: RuntimeCall): boolean {
  if (!VERB.test(name) || !writtenText(row.args[0]).startsWith("/")) return false;
  const index = block.calls.indexOf(row);
  return block.calls.some((call) => call?.callee === index);
}
