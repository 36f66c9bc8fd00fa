/** What JavaScript and Node do with the texts and lists that paths are made of. */
import { type Routing, ruleForEach } from "../../../routes/framework.ts";
import type { RuntimeCall } from "../../../routes/run/call.ts";
import { alternativesOf, concatenate, list, listsOf, mapText, replaced, text } from "../../../routes/run/texts.ts";
import { fieldOf, forceAll, known, type RuntimeValue } from "../../../routes/run/values.ts";

const JOINS = ["path", "node:path"].flatMap((path) => [`${path}.join`, `${path}.resolve`, `${path}.posix.join`]);

export const functions: Routing["functions"] = {
  ...ruleForEach(["String", "encodeURI", "Object.freeze", "Promise.resolve"], () => (call) => call.arg(0)?.value),
  ...ruleForEach([...JOINS, "url-join"], () => (call) => concatenate(forceAll(call.args), "/")),
  ...ruleForEach(["URL", "url.URL", "node:url.URL"], () => url),
  "Object.values": (call) => listsOf.values(call.arg(0)?.value),
  "Object.keys": (call) => listsOf.keys(call.arg(0)?.value),
  "Object.entries": (call) => listsOf.entries(call.arg(0)?.value),
  Request: requestOf,
};

export const methods: Routing["methods"] = {
  ...ruleForEach(["replace", "replaceAll"], () => replaced),
  ...ruleForEach(["toString", "trim", "filter", "sort"], () => (receiver) => receiver),
  ...ruleForEach(["forEach", "map"], () => (receiver, call) => {
    const items = receiver?.kind === "list" ? receiver.items : [];
    return list(items.map((item) => known(call.callBack(call.arg(0)?.value, [item]))));
  }),
  toLowerCase: (receiver) => mapText(receiver, (option) => option.toLowerCase()),
  toUpperCase: (receiver) => mapText(receiver, (option) => option.toUpperCase()),
  concat: (receiver, call) =>
    receiver?.kind === "list"
      ? list([...receiver.items, ...call.args])
      : concatenate([receiver, ...forceAll(call.args)]),
  join: (receiver, call) =>
    receiver?.kind === "list"
      ? concatenate(forceAll(receiver.items), alternativesOf(call.arg(0)?.value)[0])
      : undefined,
};

/** A URL is taken for its text. */
function url(call: RuntimeCall): RuntimeValue {
  const [path, base] = forceAll(call.args);
  if (call.args.length < 2) return path;
  return concatenate([mapText(base, (option) => option.replace(/\/$/, "")), path]);
}

/** A `Request` is taken for its options, with the URL among them. Options that cannot be seen may hold any method. */
function requestOf(call: RuntimeCall): RuntimeValue {
  const [target = known(undefined), options] = call.args;
  const method = options && options.value?.kind !== "record" ? known(undefined) : fieldOf(options, "method");
  return { kind: "record", fields: new Map(Object.entries({ url: target, method: method ?? known(text("GET")) })) };
}
