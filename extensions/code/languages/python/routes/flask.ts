/** Flask, with the resources of Flask-RESTful and the namespaces of Flask-RESTX. */
import { type Framework, type RouterMethod, ruleForEach } from "../../../routes/framework.ts";
import { urlLabelled } from "../../../routes/labels.ts";
import { asPrefix, rooted } from "../../../routes/paths.ts";
import { asRouter, Router } from "../../../routes/router.ts";
import type { RuntimeCall } from "../../../routes/run/call.ts";
import { HOLE, methodsIn, textsOf } from "../../../routes/run/texts.ts";
import { type Class, native, type RuntimeValue, type Thunk } from "../../../routes/run/values.ts";
import { attributeOf, type Endpoint, endpointsOfClass, limitedTo, unwrapView, VERBS } from "./views.ts";

const APPS = ["flask.Flask", "flask.app.Flask"];
const BLUEPRINTS = ["flask.Blueprint", "flask.blueprints.Blueprint"];
const EXTENSIONS = ["flask_restful", "flask_restx", "flask_restplus"];

const inEachExtension = (name: string): string[] => EXTENSIONS.map((extension) => `${extension}.${name}`);

/** The prefix that a blueprint or a namespace is made with. It holds only where its registration gives no other. */
const defaultPrefixes = new WeakMap<Router, string[]>();

export const flask: Framework = {
  name: "Flask",
  packages: /^flask(_rest(ful|x|plus))?(\.|$)/,
  joinsVerbatim: true,
  parameterNames: /^(app|bp|blueprint)$/,
  inheritedHandlers: /^(get|post|put|patch|delete|dispatch_request)$/,
  types: { ...ruleForEach(APPS, () => "app" as const), ...ruleForEach(BLUEPRINTS, () => "part" as const) },
  functions: {
    ...ruleForEach(APPS, () => (call) => new Router(flask, "app", call)),
    ...ruleForEach(BLUEPRINTS, () => blueprint),
    "flask.url_for": (call) => urlLabelled(call.arg(0, "endpoint")?.value),
    ...ruleForEach(inEachExtension("Api"), () => api),
    ...ruleForEach(inEachExtension("Namespace"), () => namespace),
  },
  methods: {
    ...ruleForEach(VERBS, (verb) => decorator([verb.toUpperCase()])),
    route: decorator(),
    add_url_rule: (router, call) =>
      declare(router, call, { rules: [call.arg(0, "rule")], view: call.arg(2, "view_func"), endpoint: call.arg(1) }),
    add_resource: (router, call) => declare(router, call, { rules: call.args.slice(1), view: call.arg(0, "resource") }),
    register_blueprint: (router, call) =>
      register(router, call, asRouter(call.arg(0, "blueprint")?.value), call.named.get("url_prefix")),
    add_namespace: (router, call) => register(router, call, asRouter(call.arg(0, "ns")?.value), call.arg(1, "path")),
    namespace: (router, call) => register(router, call, namespace(call), undefined),
    init_app: attach,
    "url_prefix=": forgetDefaultPrefix,
    test_client: (_, call) => ({ kind: "foreign", name: "flask.testing.FlaskClient()", call }),
  },
  survey(_, routers) {
    for (const router of routers) {
      const { isTest } = router.origin.frame.unit;
      const isRegistered = router.mounts.some(({ origin }) => isTest || !origin.frame.unit.isTest);
      if (!isRegistered) router.prefixes = defaultPrefixes.get(router) ?? router.prefixes;
    }
  },
};

function routerWithDefaultPrefix(call: RuntimeCall, prefix: Thunk | undefined): Router {
  const router = new Router(flask, "part", call);
  defaultPrefixes.set(router, prefixesIn(prefix) ?? [""]);
  return router;
}

/** A new prefix holds only for the registrations that come after it, and the order of modules is not known. */
function forgetDefaultPrefix(router: Router, call: RuntimeCall): undefined {
  const original = defaultPrefixes.get(router);
  if (!original || call.frame.isForTest) return undefined;
  defaultPrefixes.set(router, [HOLE]);
  for (const mount of router.mounts) if (mount.prefixes === original) mount.prefixes = [HOLE];
  return undefined;
}

function blueprint(call: RuntimeCall): Router {
  const router = routerWithDefaultPrefix(call, call.named.get("url_prefix"));
  router.namespaces = textsOf(call.arg(0, "name")).map((name) => `${name}.`);
  return router;
}

function namespace(call: RuntimeCall): Router {
  return routerWithDefaultPrefix(call, call.arg(2, "path") ?? call.arg(0, "name"));
}

function api(call: RuntimeCall): Router {
  const router = new Router(flask, "part", call);
  router.prefixes = prefixesIn(call.named.get("prefix")) ?? [""];
  attach(router, call);
  return router;
}

function attach(extension: Router, call: RuntimeCall): undefined {
  asRouter(call.arg(0, "app")?.value)?.mount(call, [""], extension);
  return undefined;
}

function prefixesIn(given: Thunk | undefined): string[] | undefined {
  return given && textsOf(given).map(asPrefix);
}

function register(
  parent: Router,
  call: RuntimeCall,
  child: Router | undefined,
  prefix: Thunk | undefined,
): Router | undefined {
  const prefixes = prefixesIn(prefix) ?? (child && defaultPrefixes.get(child)) ?? [""];
  if (!child) parent.unlisted.push({ origin: call, prefixes });
  parent.mount(call, prefixes, child);
  return child;
}

function decorator(methods?: string[]): RouterMethod {
  return (router, call) =>
    native((applied) => {
      const rules = call.args.length > 0 ? call.args : [call.named.get("rule")];
      declare(router, call, { rules, view: applied.arg(0), only: methods });
      return applied.arg(0)?.value;
    });
}

interface Registration {
  rules: (Thunk | undefined)[];
  view: Thunk | undefined;
  /** The endpoint's name, if it is passed by position. */
  endpoint?: Thunk | undefined;
  /** The method that a decorator such as `post` stands for. */
  only?: string[] | undefined;
}

function declare(router: Router, call: RuntimeCall, { rules, view, endpoint, only }: Registration): undefined {
  const paths = rules.flatMap((rule) => textsOf(rule));
  const isEvidentPath = (path: string): boolean => path === "" || (path.startsWith("/") && path !== `/${HOLE}`);
  if (router.isGuessed && !paths.every(isEvidentPath)) return undefined;
  const given = call.named.get("methods");
  const methods = only ?? (given && methodsIn(given, "GET"));
  const { asView, inner } = unwrapView(view);
  const type = (asView ? inner : view)?.value;
  const endpoints =
    type?.kind === "class" ? endpointsOf(type, methods) : [{ methods: methods ?? ["GET"], handler: view }];
  const [label] = textsOf(
    endpoint ?? call.named.get("endpoint") ?? asView?.arg(0, "name"),
    defaultLabelOf(view?.value),
  );
  for (const each of endpoints) router.add({ origin: call, paths: paths.map(rooted), label, ...each });
  return undefined;
}

function defaultLabelOf(view: RuntimeValue): string | undefined {
  if (view?.kind === "class") return view.frame.block.name?.toLowerCase();
  return view?.kind === "function" ? view.block.name : undefined;
}

/** A plain `View` has one method for all, and takes GET unless it lists others. */
function endpointsOf(type: Class, given: string[] | undefined): Endpoint[] {
  const listed = attributeOf(type, "methods");
  const isPlain = !VERBS.some((verb) => attributeOf(type, verb));
  const allowed = given ?? (listed || isPlain ? methodsIn(listed, "GET") : undefined);
  return limitedTo(allowed, endpointsOfClass(type, [], "dispatch_request"));
}
