/** Views as Flask and Django have them: a function, or a class with a method for each HTTP method. */
import { ANY_METHOD, METHODS } from "../../../routes/model.ts";
import type { RuntimeCall } from "../../../routes/run/call.ts";
import { lineageOf, runtimeBasesOf } from "../../../routes/run/classes.ts";
import { callBehind } from "../../../routes/run/evaluate.ts";
import { runtimeMemberOf } from "../../../routes/run/members.ts";
import { type Class, known, type Thunk } from "../../../routes/run/values.ts";

const MAX_WRAPPERS = 8;

export const VERBS = METHODS.map((method) => method.toLowerCase());

export interface Endpoint {
  methods: string[];
  handler: Thunk | undefined;
}

/** The calls in `login_required(Edit.as_view())`, from the outside in, and what the innermost is given. */
export function unwrapView(view: Thunk | undefined): {
  wrappers: RuntimeCall[];
  asView?: RuntimeCall;
  inner: Thunk | undefined;
} {
  const wrappers: RuntimeCall[] = [];
  let inner = view;
  for (let call = callBehind(inner); call && wrappers.length < MAX_WRAPPERS; call = callBehind(inner)) {
    if (call.name === "as_view") return { wrappers, asView: call, inner: call.receiver };
    wrappers.push(callBehind(call.callee) ?? call);
    inner = call.arg(0);
  }
  return { wrappers, inner };
}

/** A class's own attribute, or one that it inherits from a class of the workspace. */
export function attributeOf(type: Class, name: string): Thunk | undefined {
  return runtimeMemberOf(type, name, type.frame);
}

/** The last names of the libraries' classes that it inherits from. */
export function libraryBasesOf(type: Class): string[] {
  const bases = lineageOf(type).flatMap(runtimeBasesOf);
  return bases.flatMap((base) => (base?.kind === "foreign" ? base.name.replace(/^.*\./, "") : []));
}

/**
 * The HTTP methods that a view class answers. The class itself is the handler of those that a library `supplies`. If
 * none is known, its `dispatcher` may take any.
 */
export function endpointsOfClass(type: Class, supplies: string[], dispatcher: string): Endpoint[] {
  const endpoints = VERBS.flatMap((verb) => {
    const handler = attributeOf(type, verb) ?? (supplies.includes(verb) ? known(type) : undefined);
    return handler ? { methods: [verb.toUpperCase()], handler } : [];
  });
  if (endpoints.length > 0) return endpoints;
  return [{ methods: [ANY_METHOD], handler: attributeOf(type, dispatcher) ?? known(type) }];
}

export function limitedTo(allowed: string[] | undefined, endpoints: Endpoint[]): Endpoint[] {
  if (!allowed || allowed.includes(ANY_METHOD)) return endpoints;
  return endpoints.map(({ methods, handler }) => ({
    methods: methods.includes(ANY_METHOD) ? allowed : methods.filter((method) => allowed.includes(method)),
    handler,
  }));
}
