/** What the HTTP clients of all languages have in common. */
import { nameOf, receiverOf } from "../read/sketch.ts";
import type { RequestTarget } from "./framework.ts";
import { asRouter } from "./router.ts";
import type { RuntimeCall } from "./run/call.ts";
import { alternativesOf, HOLE } from "./run/texts.ts";
import type { Thunk } from "./run/values.ts";

const ORIGIN = /^(?:[a-z…]+:)?\/\/([^/?#]*)/i;
/** A host without a dot is a test's or a container's. */
const OWN_HOST = /^([^.]*|127(\.\d+){3}|0\.0\.0\.0|.*\.(localhost|local|test|internal))(:[^:]*)?$/i;
const CLIENT_NAME = /api|client|http|axios|\b(ky|got)\b/i;
const NO_CLIENT_NAME = /(cache|map|store|storage|headers|params|cookies?|dict|routes|redis|mock|router)$/i;

/** Whether the receiver of a call is evidently something else that has a `get`. `libraries` are the full names of such. */
export function isKnownNonClient(call: RuntimeCall, libraries: RegExp): boolean {
  const receiver = call.receiver?.value;
  if (asRouter(receiver) || receiver?.kind === "list" || receiver?.kind === "text") return true;
  if (receiver?.kind === "record" && call.callee.value === undefined && !receiver.fields.has(call.name)) return true;
  if (receiver?.kind === "foreign" && libraries.test(receiver.name)) return true;
  const name = nameOf(receiverOf(call.row.callee));
  if (NO_CLIENT_NAME.test(name)) return true;
  // A relative URL looks like any key, so only the receiver can tell.
  const isKey = call.name === "get" && alternativesOf(call.arg(0)?.value).every((text) => /^\w[^:]*$/.test(text));
  return isKey && !CLIENT_NAME.test(receiver?.kind === "foreign" ? `${name} ${receiver.name}` : name);
}

export function sentTo(methods: string[], bases: string[], url: Thunk | undefined): RequestTarget | undefined {
  const paths = alternativesOf(urlIn(url)).filter((path) => path !== HOLE);
  const urls = paths.flatMap((path) => bases.map((base) => withBase(base, path)));
  return urls.length > 0 ? { methods, urls } : undefined;
}

function withBase(base: string, path: string): string {
  if (base === "" || ORIGIN.test(path) || (path.startsWith(HOLE) && base === HOLE)) return path;
  return `${base}/${path}`;
}

/** A function that cannot be followed is taken to keep the URL that it is given, as one that adds a query does. */
function urlIn(url: Thunk | undefined): Thunk["value"] {
  const value = url?.value;
  if (value?.kind === "text" && value.options.some((option) => option.includes("/"))) return value;
  const { term, frame } = url?.source ?? {};
  const row = typeof term === "number" ? frame?.block.calls[term] : undefined;
  const given = row ? frame?.call(row).arg(0)?.value : undefined;
  return given?.kind === "text" && given.options.every((option) => option.startsWith("/")) ? given : value;
}

/** A URL without its host and query. An unknown host may bring a base of its own. */
export function pathOfUrl(url: string): string {
  const host = ORIGIN.exec(url)?.[1];
  const start = host?.endsWith(HOLE) && !host.endsWith(`:${HOLE}`) ? HOLE : "";
  return start + url.replace(ORIGIN, "").replace(/[?#].*$/, "");
}

export function isForeign(url: string): boolean {
  return !OWN_HOST.test(ORIGIN.exec(url)?.[1] ?? "");
}
