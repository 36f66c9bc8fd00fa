/** From routers and their mounts to routes with full paths. */
import { handlerOf } from "./handlers.ts";
import type { Route, UnlistedRoutes } from "./model.ts";
import { canonical, joinPaths } from "./paths.ts";
import type { RouteOrigin, Router } from "./router.ts";
import { HOLE } from "./run/texts.ts";

/** Routers that are each mounted twice multiply. */
const MAX_WAYS = 64;

/** One way from an application down to a router. */
interface Way {
  prefix: string;
  namespaces: string[];
  middleware: string[];
  /** Whether it starts at a router that a test made. */
  isOfTest: boolean;
}

export function routesOf(router: Router): Route[] {
  const declarations = router.declarations.filter(({ origin }) => isCurrent(origin) && !isSpare(router, origin));
  const ways = declarations.length > 0 && isCurrent(router.origin) ? waysTo(router, []) : [];
  return declarations.flatMap(
    ({ origin, methods, paths, handler, hooks = [], label, middleware = [], outerMiddleware }) => {
      const code = handlerOf(handler);
      // Code that registers whatever it is given declares no route of its own.
      if (!code && paths.every((path) => path === HOLE)) return [];
      const common = {
        framework: router.framework.name,
        declared: { path: origin.frame.path, line: origin.line },
        handler: code?.handler,
        inline: code?.inline,
        hooks: hooks.flatMap((hook) => handlerOf(hook)?.handler ?? []),
        middleware,
      };
      return ways.flatMap((way) => {
        const fullPaths = paths.map((path) => canonical(joinPaths(way.prefix, path, router.framework.joinsVerbatim)));
        const isInTest = way.isOfTest || origin.frame.unit.isTest;
        const labels = label ? way.namespaces.map((namespace) => namespace + label) : [];
        const ofWay = { isInTest, labels, outerMiddleware: [...way.middleware, ...outerMiddleware] };
        return fullPaths.flatMap((path) =>
          methods.map((method) => ({ ...common, ...ofWay, method, path, name: `${method} ${path}` })),
        );
      });
    },
  );
}

export function unlistedOf(router: Router): UnlistedRoutes[] {
  const parts = router.unlisted.filter(({ origin }) => isCurrent(origin) && !origin.frame.unit.isTest);
  const ways = parts.length > 0 && isCurrent(router.origin) ? waysTo(router, []) : [];
  return parts.flatMap(({ origin: { frame, line }, prefixes }) =>
    ways
      .filter(({ isOfTest }) => !isOfTest)
      .flatMap((way) => prefixes.map((prefix) => joinPaths(way.prefix, prefix, router.framework.joinsVerbatim)))
      .map((prefix) => ({ path: frame.path, line, prefix: canonical(prefix) })),
  );
}

/** What a function did on assumed arguments no longer counts once it was run with real ones. */
function isCurrent({ frame }: RouteOrigin): boolean {
  return !frame.assumptions.some((block) => frame.program.called.has(block));
}

/** Code that was run twice may leave a second router with the same routes, of which only one was seen to be mounted. */
function isSpare(router: Router, declared: RouteOrigin): boolean {
  if (router.whole.mounts.length > 0) return false;
  const isAlike = (a: RouteOrigin, b: RouteOrigin): boolean => a.frame.block === b.frame.block && a.line === b.line;
  return router.origin.frame.program.routers.some(
    (other) =>
      isAlike(other.origin, router.origin) &&
      isCurrent(other.origin) &&
      other.whole.mounts.some(({ origin }) => isCurrent(origin) && !origin.frame.isForTest) &&
      other.declarations.some(({ origin }) => isAlike(origin, declared)),
  );
}

/**
 * The ways by which a router is reached, with the router's own prefix. `below` are the routers on the way so far, which
 * must not come again.
 */
function waysTo(router: Router, below: Router[]): Way[] {
  const { joinsVerbatim } = router.framework;
  const isProduct = !router.origin.frame.unit.isTest;
  const mounts = router.mounts.filter(({ origin, parent }) => {
    // Where a test mounts the product's router says nothing of the product.
    const isForTest = isProduct && origin.frame.unit.isTest;
    const isCircular = parent === router || below.includes(parent);
    return !isForTest && !isCircular && isCurrent(origin) && isCurrent(parent.origin);
  });
  const all = mounts.slice(0, MAX_WAYS).flatMap(({ parent, prefixes, middleware }) =>
    waysTo(parent, [...below, router]).flatMap((way) =>
      prefixes.map((prefix) => ({
        ...way,
        prefix: joinPaths(way.prefix, prefix, joinsVerbatim),
        middleware: [...way.middleware, ...middleware],
      })),
    ),
  );
  // A base path that is only there if some setting is, is taken to be absent.
  const mounted = all.filter(({ prefix }) => !all.some((other) => !other.isOfTest && prefix === HOLE + other.prefix));
  const ways = mounted.length > 0 ? mounted : [wayToUnmounted(router)];
  return ways.flatMap((way) => into(router, way)).slice(0, MAX_WAYS);
}

function wayToUnmounted(router: Router): Way {
  const prefix = isAtRoot(router) ? "" : (router.framework.unknownPrefix ?? HOLE);
  return { prefix, namespaces: [""], middleware: [], isOfTest: router.origin.frame.isForTest };
}

function into(router: Router, way: Way): Way[] {
  const { joinsVerbatim } = router.framework;
  const namespaces = way.namespaces.flatMap((outer) => router.namespaces.map((own) => outer + own));
  return router.prefixes.map((own) => ({ ...way, namespaces, prefix: joinPaths(way.prefix, own, joinsVerbatim) }));
}

/** A router that could be either may be the part that another was seen to mount, unless it has parts itself. */
function isAtRoot(router: Router): boolean {
  if (router.role !== "either") return router.role === "app";
  const siblings = router.origin.frame.program.routers.filter(({ framework }) => framework === router.framework);
  const isLacking = (other: Router): boolean =>
    other.hasUnknownPart && isCurrent(other.origin) && !other.origin.frame.isForTest;
  const isPart = (other: Router): boolean =>
    other.whole === router ? other.hasUnknownPart : other.mounts.some(({ parent }) => parent.whole === router);
  const hasParts = siblings.some(isPart);
  return hasParts || !siblings.some(isLacking);
}
