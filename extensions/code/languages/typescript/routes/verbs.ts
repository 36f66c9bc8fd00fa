/** What Express, Koa and Hono share: `router.get(path, ...middleware, handler)` and `router.use(path, ...parts)`. */
import { type RouterMethod, ruleForEach } from "../../../routes/framework.ts";
import { namesOf } from "../../../routes/handlers.ts";
import { pathOfPattern } from "../../../routes/paths.ts";
import { asRouter, type Router } from "../../../routes/router.ts";
import type { RuntimeCall } from "../../../routes/run/call.ts";
import { alternativesOf } from "../../../routes/run/texts.ts";
import { fieldOf, itemsOf, type Thunk } from "../../../routes/run/values.ts";

export const VERBS = ["get", "post", "put", "patch", "delete", "head", "options", "all"];

/** A rule for each verb, which gets the HTTP method. */
export function forVerbs(ruleFor: (method: string) => RouterMethod): Record<string, RouterMethod> {
  return { ...ruleForEach(VERBS, (verb) => ruleFor(verb.toUpperCase())), del: ruleFor("DELETE") };
}

/** Methods that only return their router, so that a chain goes on. */
export function chaining(...names: string[]): Record<string, RouterMethod> {
  return ruleForEach(names, () => (router) => router);
}

export const verbs = forVerbs((method) => (router, call) => {
  const [path, ...handlers] = call.args;
  // With one argument, `app.get` reads a setting.
  return handlers.length > 0 ? declare(router, call, [method], pathsOf(path), handlers) : undefined;
});

export function declare(
  router: Router,
  call: RuntimeCall,
  methods: string[],
  paths: string[],
  handlers: Thunk[],
): Router {
  const chain = [...handlers.slice(0, -1), ...itemsOf(handlers.at(-1))];
  const handler = chain.findLast((each) => !takesErrors(each)) ?? chain.at(-1);
  if (router.isGuessed && !isClearlyRoute(paths, handler)) return router;
  const middleware = namesOf(chain.filter((each) => each !== handler));
  return router.add({ origin: call, methods, paths, handler, middleware });
}

/** Express knows an error handler by its four parameters. */
function takesErrors({ value }: Thunk): boolean {
  return value?.kind === "function" && value.block.parameters?.length === 4;
}

/** Tells a router from a client that is also named `app` or `server`, which gets data instead of a handler. */
export function isClearlyRoute(paths: string[], handler: Thunk | undefined): boolean {
  const kind = handler?.value?.kind;
  return paths.every((path) => /^(\/|…\/|\*|$)/.test(path)) && kind !== "record" && kind !== "text";
}

/** A path is a text, a regular expression, or a list of these. */
export function pathsOf(given: Thunk | undefined): string[] {
  return itemsOf(given).flatMap((item) => {
    const pattern = fieldOf(item, "source");
    return pattern ? alternativesOf(pattern.value).map(pathOfExpression) : alternativesOf(item.value);
  });
}

/** Without a `$`, a regular expression takes whatever follows. */
function pathOfExpression(source: string): string {
  const path = pathOfPattern(source);
  return source.endsWith("$") || path.endsWith("*}") ? path : `${path.replace(/\/$/, "")}/{*}`;
}

export const use: RouterMethod = (router, call) => {
  const [first, ...others] = call.args;
  const hasPath = others.length > 0 && isPath(first, others);
  const parts = (hasPath ? others : call.args).flatMap((part) => itemsOf(part));
  const middleware = namesOf(parts.filter(({ value }) => !asRouter(value)));
  const children = parts.flatMap(({ value }) => asRouter(value) ?? []);
  for (const child of children) router.mount(call, hasPath ? pathsOf(first) : [""], child, middleware);
  const mayBeRouter = parts.at(-1)?.value === undefined && /rout|app|api/i.test(middleware.at(-1) ?? "");
  if (hasPath && mayBeRouter) router.mount(call, pathsOf(first), undefined);
  if (children.length === 0 && !hasPath) router.middleware.push(...middleware);
  return router;
};

/**
 * Whether the first argument of `use` is a path and not middleware. An unknown value is judged by its name, since
 * wrongly taking it for a path only leaves a prefix unknown.
 */
function isPath(first: Thunk | undefined, others: Thunk[]): boolean {
  const [item] = itemsOf(first);
  const value = item?.value;
  if (value?.kind === "text" || fieldOf(item, "source")) return true;
  const isUnknown = value === undefined || value.kind === "foreign";
  const isNamedSo = /path|prefix|url|base|root|route|env|config|api$/i.test(namesOf([item]).join());
  return isUnknown && isNamedSo && others.some((other) => asRouter(other.value));
}
