/**
 * The calls that are worth a closer look, by their spelling alone. What they really are is decided when they are run.
 */
import { isTerm, nameOf, receiverOf, type SketchedCall, type Term, writtenText } from "../../../read/sketch.ts";
import type { Node } from "../../../read/syntax/node.ts";
import { GENERATED_URL } from "./spellings.ts";

const VERB = /^(get|post|put|patch|delete|del|head|options|all)$/;
const MOUNTING = /^(use|route|register|openapi|doc|doc31|basePath|setGlobalPrefix|enableVersioning|Controller)$/;
const NEST_VERB = /^(Get|Post|Put|Patch|Delete|All|Sse)$/;
/** A function that makes an application, such as `createApp`, may be passed its routers. */
const MAKER = /(App|Application|Server)$/;
const ROUTER = /^(app|server|fastify|instance)$|router$/i;
const CLIENT_VERB = /^\$?(get|post|put|patch|delete|del|head|options)$/i;
const SENDING = /fetch|^(axios|ky|got|request|inject|useSWR|EventSource|WebSocket|sendBeacon|open)$/i;
const CLIENT = /api|client|http|axios|ky|got|instance|request|agent|backend/i;
const URL_NAME = /^(url|path|endpoint)$/;
/** These take a path apart or compare it. */
const TEXT_METHOD =
  /^(startsWith|endsWith|includes|indexOf|split|join|resolve|replace|match|test|to[A-Z]\w*|it|describe)$/;

/** A function whose text does not match this has no call that passes the tests below. */
export const hint =
  /["'`}]\/|\.\$?(?:get|post|put|patch|del|delete|head|options|all|use|register)[(<]|\b(?:app|server|fastify|axios|ky|got)\b|(?:get|post|put|patch|del)\((?:path|endpoint)|fetch|request|url|route|socket|Hono|Controller|NestFactory/i;

export function mayServe({ callee, args }: SketchedCall, node: Node): boolean {
  const name = nameOf(callee);
  if (VERB.test(name) || name === "on") {
    const receiver = nameOf(receiverOf(callee));
    const mayBeRouter = name !== "on" && !/client$|axios|http$/i.test(receiver) && mayBePath(args[0]);
    const looksRouted = ROUTER.test(receiver) || mayBeRouter;
    return looksRouted && args.length > 1 && mayBeHandler(args.at(-1));
  }
  if (isTerm(callee, "[]")) {
    const [, object] = callee;
    return ROUTER.test(nameOf(object)) && args.length > 1;
  }
  if (NEST_VERB.test(name)) return node.holder.is("decorator");
  if (nameOf(receiverOf(callee)) === "NestFactory" || (MAKER.test(name) && args.length > 0)) return true;
  if (MOUNTING.test(name)) return args.length > 0 || name === "Controller";
  const isStatement = (node.holder.is("await_expression") ? node.holder : node).holder.is("expression_statement");
  return isStatement && args.some((arg) => ROUTER.test(nameOf(arg)));
}

function mayBePath(term: Term | undefined): boolean {
  return term !== null && !isTerm(term, "block");
}

function mayBeHandler(term: Term | undefined): boolean {
  if (isTerm(term, "record")) return keysOf(term).includes("handler");
  return term !== null && !isTerm(term, "text", "+");
}

export function mayRequest({ callee, args }: SketchedCall): boolean {
  const name = nameOf(callee);
  const [first] = args;
  if (name === GENERATED_URL) return true;
  if (first === undefined || TEXT_METHOD.test(name)) return false;
  if (CLIENT_VERB.test(name) && receiverOf(callee) !== undefined) {
    const isMereKey = !/post|patch/.test(name) && isTerm(first, "text") && !writtenText(first).includes("/");
    return first !== null && (!isMereKey || CLIENT.test(nameOf(receiverOf(callee))));
  }
  const passesUrlOn = CLIENT_VERB.test(name) && URL_NAME.test(nameOf(first));
  return passesUrlOn || SENDING.test(name) || args.slice(0, 2).some(isUrl) || args.some(hasUrl);
}

/** Empty for anything but a record. */
function keysOf(term: Term): string[] {
  if (!isTerm(term, "record")) return [];
  const [, ...entries] = term;
  return entries.map(([key]) => key);
}

function isUrl(term: Term): boolean {
  if (isTerm(term, "either", "or")) {
    const [, ...alternatives] = term;
    return alternatives.some(isUrl);
  }
  return /^(\/|https?:\/\/)[\w/:]/.test(writtenText(term));
}

function hasUrl(term: Term): boolean {
  const keys = keysOf(term);
  return keys.includes("url") || (keys.includes("path") && keys.includes("method"));
}
