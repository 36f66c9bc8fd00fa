/**
 * The requests of fetch, axios, ky, Angular's HttpClient, supertest, generated clients, and anything called like them.
 */
import { isKnownNonClient, sentTo } from "../../../routes/clients.ts";
import type { RequestTarget } from "../../../routes/framework.ts";
import { METHODS, WEBSOCKET } from "../../../routes/model.ts";
import { asRouter } from "../../../routes/router.ts";
import type { RuntimeCall } from "../../../routes/run/call.ts";
import { HOLE, methodsIn, textsOf } from "../../../routes/run/texts.ts";
import { fieldOf, type RuntimeValue, type Thunk } from "../../../routes/run/values.ts";
import { GENERATED_URL } from "./spellings.ts";

const FETCHING = /fetch|^(axios|ky|got|request|_*request\w*|inject|useSWR|EventSource|ajax)$/i;
const CLIENTS = /^(axios|ky|got|ofetch|supertest|superagent|openapi-fetch|@angular\/common\/http|(node|cross)-fetch)\b/;
const PLATFORM = /^((window|globalThis|global|self)\.)?(fetch|EventSource|WebSocket)$/;
/** Containers, and the libraries that mock a server. */
const NON_CLIENTS =
  /^(Map|WeakMap|Set|Headers|URLSearchParams|FormData|Reflect|lodash|nock|msw|fetch-mock|axios-mock)\b/;
const CYPRESS_MOCK = "intercept";
const VERB_NAME = /^(?:\$|api|http)?(get|post|put|patch|delete|del|head|options)(?:json|request)?$/i;
const BASE_OPTIONS = ["baseURL", "baseUrl", "prefixUrl"];

export function request(call: RuntimeCall): RequestTarget | undefined {
  if (call.name === GENERATED_URL) return generatedRequest(call);
  if (call.name === CYPRESS_MOCK) return undefined;
  const [first, second] = call.args;
  const client = (call.receiver ?? call.callee).value;
  const verb = verbOf(call);
  const isVerb = verb !== undefined;
  // An application takes a request from a test directly.
  const isInjected = !isVerb && asRouter(client) !== undefined && FETCHING.test(call.name);
  if (!isInjected && isKnownNonClient(call, NON_CLIENTS)) return undefined;
  const bases = isInjected ? [""] : basesOf(call, client);

  // A generated client may pass its settings first: `request(settings, { method, url })`.
  const isSecondRequest = fieldOf(second, "method") && fieldOf(second, "url") && first?.value?.kind !== "text";
  const options = isSecondRequest ? second : first;
  const url = fieldOf(options, "url") ?? (fieldOf(options, "method") && fieldOf(options, "path"));
  if (url) {
    const method = fieldOf(options, "method") ?? fieldOf(options, "type");
    // Any record may have a `url`, as a link or a menu's entry does.
    const isRequest = isVerb || method !== undefined || FETCHING.test(call.name);
    return isRequest ? sentTo(isVerb ? [verb] : methodsIn(method, "GET"), bases, url) : undefined;
  }
  if (isVerb) return sentTo([verb], bases, first);
  if (call.name === "WebSocket") return sentTo([WEBSOCKET], bases, first);
  if (call.name === "sendBeacon") return sentTo(["POST"], [""], first);
  if (isMethod(first)) return sentTo(methodsIn(first, "GET"), bases, second);
  const isClient = client?.kind === "foreign" && CLIENTS.test(client.name) && !call.receiver;
  return isClient || FETCHING.test(call.name) ? sentTo(methodsOf(second), bases, first) : undefined;
}

/** openapi-generator's axios client builds a request in variables of these names, and sends it elsewhere. */
function generatedRequest({ frame, row }: RuntimeCall): RequestTarget | undefined {
  const method = fieldOf(frame.lookUp("localVarRequestOptions", row.at), "method");
  return sentTo(methodsIn(method, "ALL"), [HOLE], frame.lookUp("localVarPath", row.at));
}

/** `api.get(url)`, and with a URL that is plainly one also `get(url)`, `apiGet(url)` and `getJson(url)`. */
function verbOf(call: RuntimeCall): string | undefined {
  const word = VERB_NAME.exec(call.name)?.[1];
  const isMethodOfClient = call.receiver !== undefined && call.name.replace("$", "") === word;
  const hasUrl = textsOf(call.arg(0)).every((text) => /^…?\//.test(text));
  return isMethodOfClient || hasUrl ? word?.toUpperCase().replace(/^DEL$/, "DELETE") : undefined;
}

function isMethod(thunk: Thunk | undefined): boolean {
  return textsOf(thunk).every((text) => METHODS.includes(text.toUpperCase()));
}

/** Options that cannot be seen may hold any method. */
function methodsOf(options: Thunk | undefined): string[] {
  if (isMethod(options)) return methodsIn(options, "GET");
  const isSeen = options === undefined || options.value?.kind === "record" || options.value?.kind === "function";
  return methodsIn(fieldOf(options, "method"), isSeen ? "GET" : "ALL");
}

/** The base URLs of a client. Without a setting in sight it is unknown, because any file may set a default. */
function basesOf(call: RuntimeCall, client: RuntimeValue): string[] {
  const callee = call.callee.value;
  if (callee?.kind === "foreign" && PLATFORM.test(callee.name)) return [""];
  const maker = client?.kind === "foreign" && CLIENTS.test(client.name) ? client.call : undefined;
  const settings = [...call.args.slice(0, 3), maker?.arg(0)].filter((arg) => arg?.value?.kind === "record");
  const base = settings.flatMap((options) => BASE_OPTIONS.flatMap((key) => fieldOf(options, key) ?? []))[0];
  return base ? textsOf(base) : [HOLE];
}
