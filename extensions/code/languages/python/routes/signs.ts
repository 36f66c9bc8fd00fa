/** The calls that are worth a closer look, by their spelling alone. What they really are is decided when they are run. */
import { isTerm, nameOf, receiverOf, type SketchedCall, writtenText } from "../../../read/sketch.ts";
import type { Node } from "../../../read/syntax/node.ts";

const DECORATOR = /^(get|post|put|patch|delete|head|options|trace|route|api_route|websocket|websocket_route)$/;
const REGISTERING = /^(include_router|mount|add_(api_)?(websocket_)?route|FastAPI|Starlette)$/;
const ROUTER = /^(app|application)$|router$/;
const CLIENT_VERB = /^(get|post|put|patch|delete|head|options|request|stream|websocket_connect)$/;
const CLIENT = /api|client|http/i;

/** Covers all the signs below, in the text of a whole function. */
export const hint =
  /["'}]\/[\w{]|\.(?:get|post|put|patch|delete|head|options|request|stream|mount)\(|url|URL|[Rr]oute|websocket|\bapp(?:lication)?\b|FastAPI|Starlette/;

export function mayServe({ callee, args }: SketchedCall, node: Node): boolean {
  const name = nameOf(callee);
  if (REGISTERING.test(name)) return true;
  // `mock.patch` is the one common decorator that shares a verb's name.
  const isDecorating = node.holder.is("decorator") || node.fieldName === "function";
  if (DECORATOR.test(name)) return isDecorating && !["", "mock"].includes(nameOf(receiverOf(callee)));
  return node.holder.is("expression_statement", "block", "module") && args.some((arg) => ROUTER.test(nameOf(arg)));
}

export function mayRequest({ callee, args, named = [] }: SketchedCall): boolean {
  const receiver = receiverOf(callee);
  const [first = named.find(([key]) => key === "url")?.[1]] = args;
  if (first === undefined || first === null) return false;
  if (!CLIENT_VERB.test(nameOf(callee)) || receiver === undefined) {
    const isWrapper = /request|call|fetch|api|get|post|put|patch|delete/i.test(nameOf(callee));
    return isWrapper && args.slice(0, 2).some((arg) => /^\/\w/.test(writtenText(arg)));
  }
  const isMereKey = nameOf(callee) === "get" && isTerm(first, "text") && !first[1].includes("/");
  return !isMereKey || CLIENT.test(nameOf(receiver));
}
