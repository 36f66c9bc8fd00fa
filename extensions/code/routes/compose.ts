/** From routers and their mounts to routes with full paths. */
import { handlerOf } from "./handlers.ts";
import type { Route, UnlistedRoutes } from "./model.ts";
import { canonical, joinPaths } from "./paths.ts";
import type { RouteOrigin, Router } from "./router.ts";
import { HOLE } from "./run/texts.ts";

/** The number of chains doubles with each router that is mounted twice, so it needs a limit. */
const MAX_CHAINS = 64;

/** One chain of mounts from an application down to a router. */
interface MountChain {
  prefix: string;
  namespaces: string[];
  middleware: string[];
  /** Whether it starts at a router that a test made. */
  isOfTest: boolean;
}

export function routesOf(router: Router): Route[] {
  const declarations = router.declarations.filter(
    ({ origin }) => isCurrent(origin) && !isUnmountedDuplicate(router, origin),
  );
  const chains = declarations.length > 0 && isCurrent(router.origin) ? chainsTo(router, []) : [];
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
      return chains.flatMap((chain) => {
        const fullPaths = paths.map((path) => canonical(joinPaths(chain.prefix, path, router.framework.joinsVerbatim)));
        const isInTest = chain.isOfTest || origin.frame.unit.isTest;
        const labels = label ? chain.namespaces.map((namespace) => namespace + label) : [];
        const ofChain = { isInTest, labels, outerMiddleware: [...chain.middleware, ...outerMiddleware] };
        return fullPaths.flatMap((path) =>
          methods.map((method) => ({ ...common, ...ofChain, method, path, name: `${method} ${path}` })),
        );
      });
    },
  );
}

export function unlistedOf(router: Router): UnlistedRoutes[] {
  const parts = router.unlisted.filter(({ origin }) => isCurrent(origin) && !origin.frame.unit.isTest);
  const chains = parts.length > 0 && isCurrent(router.origin) ? chainsTo(router, []) : [];
  return parts.flatMap(({ origin: { frame, line }, prefixes }) =>
    chains
      .filter(({ isOfTest }) => !isOfTest)
      .flatMap((chain) => prefixes.map((prefix) => joinPaths(chain.prefix, prefix, router.framework.joinsVerbatim)))
      .map((prefix) => ({ path: frame.path, line, prefix: canonical(prefix) })),
  );
}

/** What a function did on assumed arguments no longer counts once it was run with real ones. */
function isCurrent({ frame }: RouteOrigin): boolean {
  return !frame.assumptions.some((block) => frame.program.called.has(block));
}

/** Code that was run twice may leave a second router with the same routes, of which only one was seen to be mounted. */
function isUnmountedDuplicate(router: Router, declared: RouteOrigin): boolean {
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
 * The chains by which a router is reached, with the router's own prefix. `below` are the routers in the chain so far, which
 * must not come again.
 */
function chainsTo(router: Router, below: Router[]): MountChain[] {
  const { joinsVerbatim } = router.framework;
  const isProduct = !router.origin.frame.unit.isTest;
  const mounts = router.mounts.filter(({ origin, parent }) => {
    // Where a test mounts the product's router says nothing of the product.
    const isForTest = isProduct && origin.frame.unit.isTest;
    const isCircular = parent === router || below.includes(parent);
    return !isForTest && !isCircular && isCurrent(origin) && isCurrent(parent.origin);
  });
  const all = mounts.slice(0, MAX_CHAINS).flatMap(({ parent, prefixes, middleware }) =>
    chainsTo(parent, [...below, router]).flatMap((chain) =>
      prefixes.map((prefix) => ({
        ...chain,
        prefix: joinPaths(chain.prefix, prefix, joinsVerbatim),
        middleware: [...chain.middleware, ...middleware],
      })),
    ),
  );
  // Where a router is mounted both with and without an unknown base path, the one without it is taken.
  const mounted = all.filter(({ prefix }) => !all.some((other) => !other.isOfTest && prefix === HOLE + other.prefix));
  const chains = mounted.length > 0 ? mounted : [chainToUnmounted(router)];
  return chains.flatMap((chain) => withOwnPrefix(router, chain)).slice(0, MAX_CHAINS);
}

function chainToUnmounted(router: Router): MountChain {
  const prefix = isAtRoot(router) ? "" : (router.framework.unknownPrefix ?? HOLE);
  return { prefix, namespaces: [""], middleware: [], isOfTest: router.origin.frame.isForTest };
}

function withOwnPrefix(router: Router, chain: MountChain): MountChain[] {
  const { joinsVerbatim } = router.framework;
  const namespaces = chain.namespaces.flatMap((outer) => router.namespaces.map((own) => outer + own));
  return router.prefixes.map((own) => ({ ...chain, namespaces, prefix: joinPaths(chain.prefix, own, joinsVerbatim) }));
}

/**
 * Whether an unmounted router serves at the root. Where one type serves for applications and their parts, it may be the
 * unknown part that another router mounts, unless it has parts itself.
 */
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
