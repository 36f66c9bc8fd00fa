/** The calls that are worth a closer look, by their spelling alone. What they really are is decided when they are run. */
import { isTerm, nameOf, receiverOf, type SketchedCall, writtenText } from "../../../read/sketch.ts";
import type { Node } from "../../../read/syntax/node.ts";
import { VERB } from "./spellings.ts";

export const ROUTER_TYPE = /\b(gin\.(Engine|RouterGroup|IRouter|IRoutes)|chi\.(Router|Mux)|http\.ServeMux)\b/;

const SET_UP = /^(Group|Mount|NewMux|NewServeMux|ListenAndServe(TLS)?)$|[Rr]out(e|er|es)$|^[Mm]ount/;
const ROUTER = /(router|mux|engine)$/i;

/** A function whose text does not match this has no call that passes the tests below. */
export const hint =
  /["` ]\/[\w{:*"]|[Rr]out(?:e|ing)|[Mm]ux|[Mm]ount|\bchi\.|gin\.[DEINR]|\.(?:Handle(?:Func)?|Group|GET|POST|PUT|PATCH|DELETE)\(|NewRequest|http\.(?:Get|Post|Head|Listen)/;

export function mayServe({ callee, args }: SketchedCall, node: Node): boolean {
  const name = nameOf(callee);
  const receiver = nameOf(receiverOf(callee));
  if (SET_UP.test(name) || (receiver === "gin" && /^(New|Default)$/.test(name))) return true;
  // Another library's route may go on, as in `.Methods("GET")`.
  if (/^Handle(Func)?$/.test(name) && writtenText(args[0]).startsWith("/")) return true;
  if (!node.holder.is("expression_statement")) return false;
  return (VERB.test(name) && receiver !== "" && args.length > 1) || args.some((arg) => ROUTER.test(nameOf(arg)));
}

export function mayRequest({ callee, args }: SketchedCall): boolean {
  const name = nameOf(callee);
  const receiver = nameOf(receiverOf(callee));
  if (/^NewRequest(WithContext)?$/.test(name)) return args.length > 1;
  if (/^(Get|Head|Post|PostForm)$/.test(name)) return /^http$|client$/i.test(receiver) || isOnCallResult(callee);
  const isWrapper = /request|call|fetch|^do/i.test(name) && !isTerm(args.at(-1), "block");
  return isWrapper && args.slice(0, 2).some((arg) => /^\/\w/.test(writtenText(arg)));
}

/** Whether the receiver is the result of another call, as in `server.Client().Get(url)`. */
function isOnCallResult(callee: SketchedCall["callee"]): boolean {
  return typeof receiverOf(callee) === "number";
}
