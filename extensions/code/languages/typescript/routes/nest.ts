/** NestJS: controllers, the global prefix, `RouterModule` and versions in the URI. */

import { nearest } from "../../../link/nearest.ts";
import { type Framework, ruleForEach } from "../../../routes/framework.ts";
import { namesOf } from "../../../routes/handlers.ts";
import { canonical, joinPaths } from "../../../routes/paths.ts";
import { Router } from "../../../routes/router.ts";
import { RuntimeCall } from "../../../routes/run/call.ts";
import { annotationsOf, classesIn, lineageOf, ownMethodsOf } from "../../../routes/run/classes.ts";
import { textsOf } from "../../../routes/run/texts.ts";
import {
  type Class,
  type Closure,
  fieldOf,
  forceAll,
  itemsOf,
  known,
  optionOf,
  type RuntimeValue,
  type Thunk,
} from "../../../routes/run/values.ts";

const VERB = /^(Get|Post|Put|Patch|Delete|Head|Options|All|Sse)$/;
const MIDDLEWARE = /^Use(Guards|Interceptors|Pipes)$/;

export const nest: Framework = {
  name: "NestJS",
  packages: /^@nestjs\/(common|core)$/,
  files: /\.module\.ts$/,
  types: { "@nestjs/common.INestApplication": "app" },
  functions: {
    "@nestjs/core.NestFactory.create": (call) => new Router(nest, "app", call),
    "@nestjs/core.RouterModule.register": (call) => {
      const table = new Router(nest, "part", call);
      table.settings.set("modules", call);
      return table;
    },
  },
  methods: ruleForEach(["setGlobalPrefix", "enableVersioning"], (name) => (app, call) => {
    app.settings.set(name, call);
    return app;
  }),
  survey(modules, routers) {
    const apps = routers.filter(({ role, origin }) => role === "app" && !origin.frame.unit.isTest);
    const prefixes = new Map(routers.flatMap(({ settings }) => modulePrefixes(settings.get("modules")?.arg(0), "")));
    for (const module of modules) {
      for (const type of classesIn(module)) {
        declareController(type, appFor(module.path, apps), prefixes.get(type) ?? "");
      }
    }
  },
};

export function isNestVerb(call: RuntimeCall): boolean {
  return VERB.test(call.name) && VERB.test(nestName(call));
}

/** The nearest application that has settings. They may be made in a function that takes it as a parameter. */
function appFor(path: string, apps: Router[]): Router | undefined {
  const nearestOf = (some: Router[]): Router[] => nearest(some, path, ({ origin }) => origin.frame.path);
  const isConfigured = ({ settings }: Router): boolean => settings.size > 0;
  const passed = apps.filter((app) => isConfigured(app) && !(app.origin instanceof RuntimeCall));
  return nearestOf(apps).find(isConfigured) ?? nearestOf(passed)[0];
}

function decoratorsNamed(subject: Class | Closure, name: RegExp): RuntimeCall[] {
  return annotationsOf(subject)
    .flatMap(nestDecoratorsIn)
    .filter((call) => name.test(nestName(call)));
}

/** A decorator itself, or those of Nest that it is made of, as with `applyDecorators`. */
function nestDecoratorsIn(call: RuntimeCall): RuntimeCall[] {
  const behind = (value: RuntimeValue): RuntimeCall[] =>
    value?.kind === "foreign" && value.call ? nestDecoratorsIn(value.call) : [];
  if (call.callee.value?.kind === "function") return behind(call.make());
  return nestName(call) === "applyDecorators" ? call.args.flatMap(({ value }) => behind(value)) : [call];
}

/** A decorator's name in Nest, whatever the file calls it. */
function nestName({ callee: { value } }: RuntimeCall): string {
  return value?.kind === "foreign" ? value.name.replace("@nestjs/common.", "") : "";
}

/** The controllers of each module that `RouterModule` gives a path. */
function modulePrefixes(entries: Thunk | undefined, outer: string): [Class, string][] {
  return itemsOf(entries).flatMap((entry) => {
    const prefix = joinPaths(outer, textsOf(fieldOf(entry, "path"))[0] ?? "");
    const module = (fieldOf(entry, "module") ?? entry).value;
    const [metadata] = module?.kind === "class" ? decoratorsNamed(module, /^Module$/) : [];
    const controllers = forceAll(itemsOf(fieldOf(metadata?.arg(0), "controllers")));
    return [
      ...controllers.filter((type) => type?.kind === "class").map((type): [Class, string] => [type, prefix]),
      ...modulePrefixes(fieldOf(entry, "children"), prefix),
    ];
  });
}

function declareController(type: Class, app: Router | undefined, modulePrefix: string): void {
  const [controller] = decoratorsNamed(type, /^Controller$/);
  if (!controller) return;
  const options = controller.arg(0);
  const prefixes = textsOf(options?.value?.kind === "record" ? optionOf(options, "path") : options);
  const router = new Router(nest, "app", controller);
  router.middleware.push(...middlewareOf(type));
  for (const method of methodsWithInherited(type)) {
    for (const verb of decoratorsNamed(method, VERB)) {
      const version = decoratorsNamed(method, /^Version$/)[0]?.arg(0) ?? fieldOf(options, "version");
      const own = prefixes.flatMap((prefix) => textsOf(verb.arg(0)).map((path) => joinPaths(prefix, path)));
      const httpMethod = nestName(verb).replace("Sse", "Get").toUpperCase();
      const paths = own.flatMap((path) => fullPaths(app, httpMethod, joinPaths(modulePrefix, path), version));
      router.add({
        origin: verb,
        methods: [httpMethod],
        paths,
        handler: known(method),
        middleware: middlewareOf(method),
      });
    }
  }
}

function methodsWithInherited(type: Class): Closure[] {
  const methods = lineageOf(type).toReversed().flatMap(ownMethodsOf);
  return [...new Map(methods.map((method) => [method.block.name, method])).values()];
}

function middlewareOf(subject: Class | Closure): string[] {
  return decoratorsNamed(subject, MIDDLEWARE).flatMap(({ args }) => namesOf(args));
}

function fullPaths(app: Router | undefined, method: string, path: string, version: Thunk | undefined): string[] {
  const global = app?.settings.get("setGlobalPrefix");
  const prefixes = global && !isExcluded(global, method, path) ? textsOf(global.arg(0)) : [""];
  const versions = versionsOf(app?.settings.get("enableVersioning"), version);
  return prefixes.flatMap((prefix) => versions.map((each) => joinPaths(joinPaths(prefix, each), path)));
}

function isExcluded(global: RuntimeCall, method: string, path: string): boolean {
  return itemsOf(fieldOf(global.arg(1), "exclude")).some((entry) => {
    const only = memberName(fieldOf(entry, "method"));
    const [excluded = ""] = textsOf(fieldOf(entry, "path") ?? entry);
    const [start = "", ...wildcard] = canonical(joinPaths("", excluded)).split(/\{\w*\*\}/);
    const fits = wildcard.length > 0 ? canonical(path).startsWith(start) : canonical(path) === start;
    return fits && ["", "ALL", method].includes(only);
  });
}

/** The segment for each version. Only versioning by URI, which is the default, shows in the path. */
function versionsOf(versioning: RuntimeCall | undefined, own: Thunk | undefined): string[] {
  const options = versioning?.arg(0);
  const versions = own ?? fieldOf(options, "defaultVersion");
  if (!versioning || !versions || !["", "URI"].includes(memberName(fieldOf(options, "type")))) return [""];
  const [prefix] = textsOf(fieldOf(options, "prefix"), "v").map((text) => (text === "false" ? "" : text));
  return itemsOf(versions).flatMap((version) =>
    memberName(version) === "VERSION_NEUTRAL" ? [""] : textsOf(version).map((text) => prefix + text),
  );
}

/** The last name of one of Nest's constants. */
function memberName(thunk: Thunk | undefined): string {
  return thunk?.value?.kind === "foreign" ? (thunk.value.name.split(".").at(-1) ?? "") : "";
}
