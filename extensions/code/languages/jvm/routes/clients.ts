/** MockMvc, RestTemplate, the fluent clients such as WebTestClient, and interfaces that Feign or Spring implements. */
import { sentTo } from "../../../routes/clients.ts";
import type { RequestTarget } from "../../../routes/framework.ts";
import { ANY_METHOD } from "../../../routes/model.ts";
import { joinPaths } from "../../../routes/paths.ts";
import type { RuntimeCall } from "../../../routes/run/call.ts";
import { annotationsOf, classAt } from "../../../routes/run/classes.ts";
import { callBehind } from "../../../routes/run/evaluate.ts";
import { alternativesOf, HOLE, textsOf } from "../../../routes/run/texts.ts";
import type { Thunk } from "../../../routes/run/values.ts";
import { mappingOn, pathsOf, verbIn, verbsOf } from "./mappings.ts";
import { EXCHANGE, TEMPLATE_METHOD, VERB } from "./prefilter.ts";
import { contextPathOf } from "./settings.ts";
import { isMapping } from "./sketching.ts";

export function request(call: RuntimeCall): RequestTarget | undefined {
  const { name } = call;
  if (isMapping(name)) return targetOfInterfaceMethod(call);
  if (name === "exchange") return targetOfCall(call, verbIn(call.arg(1)), call.arg(0));
  if (name === "request") return targetOfCall(call, verbIn(call.arg(0)), call.arg(1));
  if (name !== "uri") return targetOfCall(call, verbNamed(TEMPLATE_METHOD.exec(name)?.[1] ?? name), call.arg(0));
  const start = callBehind(call.receiver);
  return targetOfCall(
    call,
    start?.name === "method" ? verbIn(start.arg(0)) : verbNamed(start?.name ?? ""),
    call.arg(0),
  );
}

function verbNamed(name: string): string {
  return VERB.test(name) ? name.replace("multipart", "post").toUpperCase() : ANY_METHOD;
}

/** A test's client takes paths within its own application. Any other client has a base URL that we do not know. */
function targetOfCall({ frame }: RuntimeCall, method: string, url: Thunk | undefined): RequestTarget | undefined {
  const options = alternativesOf(url?.value);
  if (!options.every((option) => option.includes("/"))) return undefined;
  if (!frame.unit.isTest) return sentTo([method], [HOLE], url);
  const context = contextPathOf(frame);
  const lacksContext = options.every((option) => option.startsWith("/") && !option.startsWith(`${context}/`));
  return sentTo([method], [lacksContext ? context : ""], url);
}

/** The request that a mapping describes on a `@FeignClient`, or with `@GetExchange` and the like. */
function targetOfInterfaceMethod(mapping: RuntimeCall): RequestTarget | undefined {
  const { parent, block } = mapping.frame;
  const type = parent && classAt(parent, block);
  const feign = type && annotationsOf(type).find(({ name }) => name === "FeignClient");
  if (!type || !(feign || EXCHANGE.test(mapping.name))) return undefined;
  const [base = ""] = textsOf(feign?.named.get("path"));
  const prefixes = pathsOf(mappingOn(type)).map((prefix) => joinPaths(base, prefix));
  const urls = prefixes.flatMap((prefix) => pathsOf(mapping).map((path) => HOLE + joinPaths(prefix, path)));
  const verbs = verbsOf(mapping);
  return { methods: verbs.length > 0 ? verbs : ["GET"], urls };
}
