/**
 * The calls that are worth a closer look, by their spelling alone. What they really are is decided when they are run.
 */
import { isTerm, nameOf, receiverOf, type SketchedCall, writtenText } from "../../../read/sketch.ts";
import type { Node } from "../../../read/syntax/node.ts";

const DECORATOR = /^(get|post|put|patch|delete|head|options|trace|route|api_route|websocket|websocket_route)$/;
const REGISTERING = /^(include_router|mount|add_(api_)?(websocket_)?route|FastAPI|Starlette|URLRouter)$/;
const OF_FLASK = /^(Flask|Api|register_blueprint|add_(url_rule|resource|namespace))$/;
const URL_PATTERN = /^(path|re_path|url)$/;
const ROUTER = /^(app|application)$|router$/;
const CLIENT_VERB = /^(get|post|put|patch|delete|head|options|request|stream|websocket_connect)$/;
const CLIENT = /api|client|http/i;

/** The decorators that say which methods a view takes. */
export const VIEW_DECORATOR = /^@[\w.]*\b(require_(GET|POST|safe|http_methods)|api_view|action|mapping\.\w+)\b/;

/** An assignment to the prefix of a router or a blueprint, as the sketch names it. */
export const PREFIX_SETTER = /^(url_)?prefix=$/;

/** A function whose text does not match this has no call that passes the tests below. */
export const hint =
  /["'}]\/[\w{]|\.(?:get|post|put|patch|delete|head|options|request|stream|mount)\(|url|URL|[Rr]oute|websocket|\bapp(?:lication)?\b|FastAPI|Starlette|Flask|[Bb]lueprint|add_(?:resource|namespace)|as_view|\.prefix \+?=|(?<!\.)path\(/;

export function mayServe({ callee, args, named = [] }: SketchedCall, node: Node): boolean {
  const name = nameOf(callee);
  const receiver = nameOf(receiverOf(callee));
  if (REGISTERING.test(name) || OF_FLASK.test(name)) return true;
  if (PREFIX_SETTER.test(name)) return receiver !== "self" || isInRouterClass(node);
  if (URL_PATTERN.test(name)) return args.length + named.length > 1 && ["", "urls"].includes(receiver);
  if (name === "register") return /router/i.test(receiver);
  if (name === "action") return node.holder.is("decorator") && named.some(([key]) => key === "detail");
  // `mock.patch` is the one common decorator that shares a verb's name.
  const isDecorating = node.holder.is("decorator") || node.fieldName === "function";
  if (DECORATOR.test(name)) return isDecorating && !["", "mock"].includes(receiver);
  return node.holder.is("expression_statement", "block", "module") && args.some((arg) => ROUTER.test(nameOf(arg)));
}

function isInRouterClass(node: Node): boolean {
  const bases = node.ancestor("class_definition")?.textOf("superclasses") ?? "";
  return /Router|Blueprint/.test(bases);
}

export function mayRequest({ callee, args, named = [] }: SketchedCall): boolean {
  const receiver = receiverOf(callee);
  const [, namedUrl] = named.find(([key]) => key === "url" || key === "path") ?? [];
  const [first = namedUrl] = args;
  if (first === undefined || first === null) return false;
  if (!CLIENT_VERB.test(nameOf(callee)) || receiver === undefined) {
    const isWrapper = /request|call|fetch|api|get|post|put|patch|delete/i.test(nameOf(callee));
    return isWrapper && args.slice(0, 2).some((arg) => /^\/\w/.test(writtenText(arg)));
  }
  const isMereKey = nameOf(callee) === "get" && isTerm(first, "text") && !writtenText(first).includes("/");
  return !isMereKey || CLIENT.test(nameOf(receiver));
}
