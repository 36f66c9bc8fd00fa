/**
 * Picks out, by spelling alone, the calls that may serve or send a request. The interpreter decides whether they do.
 */
import { nameOf, receiverOf, type SketchedCall, writtenText } from "../../../read/sketch.ts";

/** The name under which a file binds what it imports with a star. */
export const ON_DEMAND = "<on demand>";

export const MAPPING = /^(Request|Get|Post|Put|Patch|Delete)Mapping$/;
export const EXCHANGE = /^(Http|Get|Post|Put|Patch|Delete)Exchange$/;
export const VERB = /^(get|post|put|patch|delete|head|options|multipart)$/;
export const TEMPLATE_METHOD = /^(get|post|patch|head|options)For[A-Z]\w+$/;

export const hint = /"\/|perform\(|\.uri\(|[Tt]emplate|RequestEntity|addPathPrefix/;

/** Annotations declare Spring's routes, and their class is marked when it is read. These calls bear on them too. */
export function mayServe(call: SketchedCall): boolean {
  return addsPrefix(call) || isFunctionalRoute(call);
}

export function addsPrefix({ callee }: SketchedCall): boolean {
  return nameOf(callee) === "addPathPrefix";
}

/** Whether a call declares a route, as in `route(GET("/a"), handler)` and `route().GET("/a", handler)`. */
export function isFunctionalRoute({ callee, args }: SketchedCall): boolean {
  return /^(GET|POST|PUT|PATCH|DELETE)$/.test(nameOf(callee)) && writtenText(args[0]).startsWith("/");
}

export function mayRequest({ callee, args }: SketchedCall): boolean {
  const name = nameOf(callee);
  const receiver = receiverOf(callee);
  if (args.length === 0) return false;
  if (name === "uri" || name === "exchange" || TEMPLATE_METHOD.test(name)) return true;
  const isOfClient = receiver === undefined || /(template|RequestBuilders|RequestEntity|mvc)$/i.test(nameOf(receiver));
  return isOfClient && (VERB.test(name) || name === "request");
}
