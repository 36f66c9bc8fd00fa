/** The routers of Django REST framework, which make the routes of a view set from its actions. */
import { ruleForEach } from "../../../routes/framework.ts";
import { namesOf } from "../../../routes/handlers.ts";
import { ANY_METHOD } from "../../../routes/model.ts";
import { pathOfPattern } from "../../../routes/paths.ts";
import type { Router } from "../../../routes/router.ts";
import type { RuntimeCall } from "../../../routes/run/call.ts";
import { annotationsOf, lineageOf, ownMethodsOf } from "../../../routes/run/classes.ts";
import { methodsIn, textsOf } from "../../../routes/run/texts.ts";
import { type Class, known, type Native } from "../../../routes/run/values.ts";
import { hooksOf } from "./django-hooks.ts";
import { isFalse } from "./standard.ts";
import { attributeOf, type Endpoint, libraryBasesOf, limitedTo } from "./views.ts";

const MADE_BY = "constructor call";

/** The actions that a router makes routes for, each with the library's classes that supply it. */
const STANDARD_ACTIONS = [
  { name: "list", method: "GET", isDetail: false, suppliers: /^(ListModelMixin|(ReadOnly)?ModelViewSet)$/ },
  { name: "create", method: "POST", isDetail: false, suppliers: /^(CreateModelMixin|ModelViewSet)$/ },
  { name: "retrieve", method: "GET", isDetail: true, suppliers: /^(RetrieveModelMixin|(ReadOnly)?ModelViewSet)$/ },
  { name: "update", method: "PUT", isDetail: true, suppliers: /^(UpdateModelMixin|ModelViewSet)$/ },
  { name: "partial_update", method: "PATCH", isDetail: true, suppliers: /^(UpdateModelMixin|ModelViewSet)$/ },
  { name: "destroy", method: "DELETE", isDetail: true, suppliers: /^(DestroyModelMixin|ModelViewSet)$/ },
];
const KNOWN_VIEW_SET = /^(Generic|(ReadOnly)?Model)?ViewSet$/;

interface ViewSetAction extends Endpoint {
  isDetail: boolean;
  /** What follows the path of the list, or that of one item. */
  suffix: string;
  /** What follows the base name in its label. */
  urlName: string;
}

export function restRouters(make: (call: RuntimeCall) => Router): Record<string, Native> {
  return ruleForEach(["rest_framework.routers.DefaultRouter", "rest_framework.routers.SimpleRouter"], () => (call) => {
    const router = make(call);
    router.settings.set(MADE_BY, call);
    return router;
  });
}

export function registerViewSet(router: Router, call: RuntimeCall): undefined {
  const prefixes = textsOf(call.arg(0, "prefix")).map(pathOfPattern);
  const type = call.arg(1, "viewset")?.value;
  const isUnfamiliar = (base: string): boolean => base.endsWith("ViewSet") && !KNOWN_VIEW_SET.test(base);
  if (type?.kind !== "class" || libraryBasesOf(type).some(isUnfamiliar))
    router.unlisted.push({ origin: call, prefixes });
  if (type?.kind !== "class") return undefined;

  const slash = isFalse(router.settings.get(MADE_BY)?.arg(0, "trailing_slash")) ? "" : "/";
  const [key] = textsOf(attributeOf(type, "lookup_url_kwarg") ?? attributeOf(type, "lookup_field"), "pk");
  const allowed = methodsIn(attributeOf(type, "http_method_names"), ANY_METHOD);
  const [baseName] = textsOf(call.arg(2, "basename"), modelNameOf(type));
  for (const action of [...standardActionsOf(type), ...extraActionsOf(type)]) {
    const paths = prefixes.map((prefix) => {
      const segments = [prefix, action.isDetail ? `{${key}}` : "", action.suffix].filter(Boolean);
      return segments.length > 0 ? segments.join("/") + slash : "";
    });
    const label = `${baseName}-${action.urlName}`;
    // An extra action has its own code for what its method does, so only the hooks that all methods share run for it.
    const hooks = hooksOf(type, action.suffix === "" ? action.methods : ["GET"]);
    for (const endpoint of limitedTo(allowed, [action])) router.add({ origin: call, paths, label, hooks, ...endpoint });
  }
  return undefined;
}

/** The `book` of `queryset = models.Book.objects.all()`. */
function modelNameOf(type: Class): string {
  const [query = ""] = namesOf([attributeOf(type, "queryset")]);
  return /\b[A-Z]\w*/.exec(query)?.[0].toLowerCase() ?? "";
}

/** The view set itself stands for an action that the library supplies. */
function standardActionsOf(type: Class): ViewSetAction[] {
  const bases = libraryBasesOf(type);
  return STANDARD_ACTIONS.flatMap(({ name, method, isDetail, suppliers }) => {
    const handler = attributeOf(type, name) ?? (bases.some((base) => suppliers.test(base)) ? known(type) : undefined);
    return handler ? { methods: [method], handler, isDetail, suffix: "", urlName: isDetail ? "detail" : "list" } : [];
  });
}

/** The methods with `@action`, and those that `@name.mapping.delete` adds to one. */
function extraActionsOf(type: Class): ViewSetAction[] {
  const inherited = lineageOf(type).toReversed().flatMap(ownMethodsOf);
  const methods = new Map(inherited.map((method) => [method.block.name ?? "", method]));
  const urlOfAction = (name: string) => {
    const method = methods.get(name);
    const action = method && annotationsOf(method).find((call) => call.name === "action");
    const [suffix = name] = textsOf(action?.arg(2, "url_path"), name).map(pathOfPattern);
    const [urlName = name] = textsOf(action?.arg(3, "url_name"), name.replaceAll("_", "-"));
    return action && { isDetail: !isFalse(action.arg(1, "detail")), suffix, urlName };
  };
  return [...methods].flatMap(([name, method]) =>
    annotationsOf(method).flatMap((call) => {
      const [, mapped] = /^(\w+)\.mapping\./.exec(namesOf([call.callee])[0] ?? "") ?? [];
      const url = mapped || call.name === "action" ? urlOfAction(mapped ?? name) : undefined;
      const verbs = mapped ? [call.name.toUpperCase()] : methodsIn(call.arg(0, "methods"), "GET");
      return url ? { ...url, methods: verbs, handler: known(method) } : [];
    }),
  );
}
