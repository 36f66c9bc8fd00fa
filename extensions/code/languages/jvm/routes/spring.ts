/** Spring MVC and WebFlux: annotated controllers, whose mappings may be on an interface or a base class. */
import { callsInBlock, type SketchedCall } from "../../../read/sketch.ts";
import type { Framework } from "../../../routes/framework.ts";
import { ANY_METHOD } from "../../../routes/model.ts";
import { joinPaths } from "../../../routes/paths.ts";
import { Router } from "../../../routes/router.ts";
import type { RuntimeCall } from "../../../routes/run/call.ts";
import { annotationsOf, classesIn, lineageOf, runtimeBasesOf } from "../../../routes/run/classes.ts";
import type { RuntimeFrame } from "../../../routes/run/frame.ts";
import { HOLE } from "../../../routes/run/texts.ts";
import { type Class, type Closure, known, type RuntimeValue } from "../../../routes/run/values.ts";
import { mappingOn, pathsOf, verbsOf } from "./mappings.ts";
import { operationOf } from "./openapi.ts";
import { methodsWithOverridden } from "./overrides.ts";
import { addsPrefix, isFunctionalRoute } from "./prefilter.ts";
import { appliesTo } from "./resources.ts";
import { contextPathOf } from "./settings.ts";
import { OVERRIDE } from "./sketching.ts";

const CONTROLLER = /^(Rest|RepositoryRest|BasePathAware)?Controller$/;
/** A base from one of these packages declares no routes, so overriding its methods does not hint at one. */
const PLAIN_LIBRARIES = /^(javax?|jakarta|kotlin|org\.springframework\.(beans|boot|context|validation|web))\./;

export const spring: Framework = {
  name: "Spring",
  packages: /^org\.springframework\.(web|stereotype)(\.|$)/,
  survey(modules) {
    const modulesWithPrefix = modules.filter((module) => callsIn(module).some(addsPrefix));
    for (const type of modules.flatMap(allClassesIn)) {
      const isBase = /\b(abstract|interface) /.test(signatureOf(type));
      const marker = isBase ? undefined : markerOf(type);
      if (marker) declareController(type, marker, basePathOf(type, modulesWithPrefix));
    }
    for (const module of modules) noteFunctionalRoutes(module);
  },
};

function callsIn({ unit }: RuntimeFrame): SketchedCall[] {
  return unit.sketch.flatMap(callsInBlock);
}

/** `addPathPrefix` chooses controllers by a predicate that we do not run, so any in its module may have the prefix. */
function basePathOf({ frame }: Class, modulesWithPrefix: RuntimeFrame[]): string {
  const mayHavePrefix = modulesWithPrefix.some(({ path }) => appliesTo(path, frame.path));
  return joinPaths(contextPathOf(frame), mayHavePrefix ? HOLE : "");
}

/** Routes that a `RouterFunction` declares are not read, so the answer has to say that some are missing. */
function noteFunctionalRoutes(module: RuntimeFrame): void {
  const first = callsIn(module).find(isFunctionalRoute);
  if (!first) return;
  const origin = { frame: module, line: first.line };
  new Router(spring, "app", origin).unlisted.push({ origin, prefixes: [contextPathOf(module)] });
}

function allClassesIn(frame: RuntimeFrame): Class[] {
  return classesIn(frame).flatMap((type) => [type, ...allClassesIn(type.frame)]);
}

function signatureOf({ frame: { unit, block } }: Class): string {
  return unit.file.definitions.find(({ name, line }) => name === block.name && line === block.line)?.signature ?? "";
}

/** The annotation that makes a class a controller: Spring's, or one of the project's own that carries Spring's. */
function markerOf(type: Class): RuntimeCall | undefined {
  const annotations = lineageOf(type).flatMap(annotationsOf);
  return annotations.find(({ name }) => CONTROLLER.test(name)) ?? annotations.find((call) => stereotypeOf(call));
}

function stereotypeOf({ callee: { value } }: RuntimeCall): Class | undefined {
  return value?.kind === "class" && annotationsOf(value).some(({ name }) => CONTROLLER.test(name)) ? value : undefined;
}

function declareController(type: Class, marker: RuntimeCall, base: string): void {
  const lineage = lineageOf(type);
  const stereotype = stereotypeOf(marker);
  const outer = [...lineage, ...(stereotype ? [stereotype] : [])].map(mappingOn).find(Boolean);
  const router = new Router(spring, "app", marker);
  router.prefixes = pathsOf(outer).map((path) => joinPaths(base, path));

  const hasUnseenBase = lineage.flatMap(runtimeBasesOf).some(isUnseen);
  for (const versions of methodsWithOverridden(lineage)) {
    const [method, overridden] = versions;
    const mapping = versions.map(mappingOn).find(Boolean);
    if (mapping) {
      const verbs = [...new Set([...verbsOf(outer), ...verbsOf(mapping)])];
      const methods = verbs.length > 0 ? verbs : [ANY_METHOD];
      router.add({ origin: mapping, methods, paths: pathsOf(mapping), handler: known(method) });
    } else if (hasUnseenBase && !overridden && method?.block.annotations?.includes(OVERRIDE)) {
      declareGenerated(router, method);
    }
  }
}

function isUnseen(base: RuntimeValue): boolean {
  if (base?.kind !== "foreign") return base === undefined;
  return !PLAIN_LIBRARIES.test(base.name);
}

/** A method whose mapping is on a base that is not in the workspace. */
function declareGenerated(router: Router, method: Closure): void {
  const operation = operationOf(method);
  if (!operation) {
    router.unlisted.push({ origin: router.origin, prefixes: [""] });
    return;
  }
  const origin = { frame: method.frame, line: method.block.line };
  router.add({ origin, methods: [operation.method], paths: [operation.path], handler: known(method) });
}
