/**
 * Django's URLconfs. Each pattern is a router of its own, and `include` mounts a list of them. So a pattern has its full
 * path however its list was put together, and an unknown prefix if nothing includes it.
 */
import { type Framework, ruleForEach } from "../../../routes/framework.ts";
import { namesOf } from "../../../routes/handlers.ts";
import { urlLabelled } from "../../../routes/labels.ts";
import { pathOfPattern } from "../../../routes/paths.ts";
import { asRouter, Router } from "../../../routes/router.ts";
import type { RuntimeCall } from "../../../routes/run/call.ts";
import { callBehind } from "../../../routes/run/evaluate.ts";
import type { RuntimeFrame } from "../../../routes/run/frame.ts";
import { run } from "../../../routes/run/invoke.ts";
import { runtimeExportOf } from "../../../routes/run/members.ts";
import { alternativesOf, HOLE, list, textsOf } from "../../../routes/run/texts.ts";
import { itemsOf, known, type RuntimeValue, type Thunk } from "../../../routes/run/values.ts";
import { HOOK_NAME, hooksOf } from "./django-hooks.ts";
import { settingNamed } from "./django-settings.ts";
import { endpointsOfView } from "./django-views.ts";
import { registerViewSet, restRouters } from "./rest-framework.ts";
import { isFalse } from "./standard.ts";
import { unwrapView } from "./views.ts";

const ROOT_SETTING = "ROOT_URLCONF";
const REVERSERS = [
  "django.urls.reverse",
  "django.urls.reverse_lazy",
  "django.urls.base.reverse",
  "django.shortcuts.reverse",
  "rest_framework.reverse.reverse",
];
const TRANSLATORS = ["django.utils.translation.gettext_lazy", "django.utils.translation.ugettext_lazy"];

const inBothModules = (name: string): string[] => [`django.urls.${name}`, `django.conf.urls.${name}`];

export const django: Framework = {
  name: "Django",
  packages: /^(django|rest_framework)(\.|$)/,
  joinsVerbatim: true,
  unknownPrefix: `${HOLE}/`,
  inheritedHandlers: new RegExp(`^(get|post|put|patch|delete|list|retrieve|partial_update)$|${HOOK_NAME.source}`),
  functions: {
    "django.urls.path": (call) => pattern(call, textsOf(call.arg(0, "route"))),
    ...ruleForEach([...inBothModules("re_path"), "django.conf.urls.url"], () => (call) => {
      return pattern(call, textsOf(call.arg(0, "route") ?? call.named.get("regex")).map(pathOfPattern));
    }),
    ...ruleForEach(inBothModules("include"), () => include),
    ...ruleForEach(REVERSERS, () => (call) => urlLabelled(call.arg(0, "viewname")?.value)),
    "django.conf.urls.i18n.i18n_patterns"(call) {
      const isOptional = isFalse(call.named.get("prefix_default_language"));
      const prefixes = isOptional ? ["{language}/", ""] : ["{language}/"];
      return list([known(mountAll(new Router(django, "part", call), prefixes, call.args))]);
    },
    // It serves files during development, and nothing in production.
    "django.conf.urls.static.static": () => list([]),
    "rest_framework.urlpatterns.format_suffix_patterns": (call) => call.arg(0, "urlpatterns")?.value,
    ...ruleForEach(TRANSLATORS, () => (call) => call.arg(0)?.value),
    "channels.routing.URLRouter": (call) => mountAll(new Router(django, "app", call), [""], call.args),
    ...restRouters((call) => new Router(django, "part", call)),
  },
  valueNamed: settingNamed,
  methods: { register: registerViewSet },
  fields: { urls: (router) => list([known(router)]) },
  survey(modules) {
    const [first] = modules;
    // A test names its URLconf where it needs one.
    const ofTests = modules.filter(({ unit }) => unit.isTest);
    const roots = first ? rootsOf(first) : [];
    for (const module of new Set([...roots, ...ofTests])) mountAsRoot(module);
  },
};

/** Makes an application of a module's `urlpatterns`. A test's must be its own, and not be included elsewhere. */
function mountAsRoot(module: RuntimeFrame): void {
  const { isTest, file } = module.unit;
  const patterns = module.last("urlpatterns") ?? (isTest ? undefined : runtimeExportOf(module, "urlpatterns"));
  if (!patterns) return;
  const isIncluded = isTest && itemsOf(patterns).every(({ value }) => asRouter(value)?.mounts.length);
  if (isIncluded) return;
  const line = file.definitions.find(({ name }) => name === "urlpatterns")?.line ?? 1;
  mountAll(new Router(django, "app", { frame: module, line }), [""], [patterns]);
}

/** The URLconfs that the product's settings name. */
function rootsOf({ program }: RuntimeFrame): RuntimeFrame[] {
  const settings = program.workspace.definers(ROOT_SETTING).flatMap(({ path }) => program.module(path) ?? []);
  const named = settings.filter(({ unit }) => !unit.isTest);
  return named.flatMap((module) => module.all(ROOT_SETTING).flatMap(({ value }) => urlconfsIn(value, module)));
}

/** The URLconfs that a value stands for. It is a module, or the dotted name of one. */
function urlconfsIn(value: RuntimeValue, { program, unit }: RuntimeFrame): RuntimeFrame[] {
  const modules = value?.kind === "text" ? alternativesOf(value).map((name) => program.imported(unit, name)) : [value];
  const paths = modules.flatMap((module) => (module?.kind === "module" ? module.module.paths : []));
  const frames = paths.flatMap((path) => program.module(path) ?? []);
  // What it appends to its list is only there once it has run.
  for (const frame of frames) run(frame);
  return frames;
}

/** `reverse` takes the name of the application as well as the namespace of this instance of it. */
function include(call: RuntimeCall): RuntimeValue {
  const given = call.arg(0, "arg");
  const patterns = included(given, call.frame);
  const names = [call.arg(1, "namespace"), ...applicationNamesIn(given?.value, call.frame)];
  const namespaces = names.flatMap((name) => (name?.value?.kind === "text" ? name.value.options : []));
  if (namespaces.length === 0) return list(patterns);
  const router = mountAll(new Router(django, "part", call), [""], patterns);
  router.namespaces = [...new Set(namespaces)].map((namespace) => `${namespace}:`);
  return list([known(router)]);
}

function applicationNamesIn(value: RuntimeValue, frame: RuntimeFrame): (Thunk | undefined)[] {
  if (value?.kind === "list") return [value.items[1]];
  return urlconfsIn(value, frame).map((module) => runtimeExportOf(module, "app_name"));
}

/** The patterns of a module, of a list, or of a tuple that also has the name of an application. */
function included(given: Thunk | undefined, frame: RuntimeFrame): Thunk[] {
  const value = given?.value;
  if (value?.kind === "list") {
    const [patterns, application] = value.items;
    return application?.value?.kind === "text" ? included(patterns, frame) : value.items;
  }
  const lists = urlconfsIn(value, frame).flatMap((module) => runtimeExportOf(module, "urlpatterns") ?? []);
  return lists.length > 0 ? lists : [known(undefined)];
}

function pattern(call: RuntimeCall, written: string[]): Router {
  const router = new Router(django, "part", call);
  const view = call.arg(1, "view");
  // If a path has an unknown prefix only under some setting, the version without it is taken.
  const certain = written.filter((path) => !path.includes(HOLE));
  const paths = (certain.length > 0 ? certain : written).map((path) => path.replace(/^…(?=[\w<{])/, `${HOLE}/`));
  if (view && isInclusion(view)) {
    const prefixes = paths.map((path) => path.replace(/…$/, `${HOLE}/`));
    return mountAll(router, prefixes, view.value?.kind === "list" ? included(view, call.frame) : [view]);
  }
  const { wrappers, inner } = unwrapView(view);
  const middleware = namesOf(wrappers.map(({ callee }) => callee));
  const [label] = textsOf(call.arg(3, "name"));
  for (const endpoint of endpointsOfView(view)) {
    const hooks = inner?.value?.kind === "class" ? hooksOf(inner.value, endpoint.methods) : [];
    router.add({ origin: call, paths, middleware, label, hooks, ...endpoint });
  }
  return router;
}

/** `admin.site.urls` and its like are included without a call of `include`. */
function isInclusion(view: Thunk): boolean {
  const [name = ""] = namesOf([view]);
  const isPatterns = view.value?.kind === "list" || view.value?.kind === "router";
  return isPatterns || /\.(get_)?urls$/.test(name) || callBehind(view)?.name === "include";
}

function mountAll(parent: Router, prefixes: string[], patterns: Thunk[]): Router {
  const children = patterns.flatMap((each) => itemsOf(each)).map(({ value }) => asRouter(value));
  for (const child of children) parent.mount(parent.origin, prefixes, child);
  if (children.includes(undefined)) parent.unlisted.push({ origin: parent.origin, prefixes });
  return parent;
}
