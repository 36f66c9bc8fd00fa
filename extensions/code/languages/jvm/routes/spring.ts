/** Spring MVC and WebFlux: annotated controllers, whose mappings may be on an interface or a base class. */
import { nameOf } from "../../../read/sketch.ts";
import type { Framework } from "../../../routes/framework.ts";
import { ANY_METHOD } from "../../../routes/model.ts";
import { joinPaths } from "../../../routes/paths.ts";
import { Router } from "../../../routes/router.ts";
import type { Call } from "../../../routes/run/call.ts";
import { annotationsOf, basesOf, classesIn, lineageOf, methodsOf } from "../../../routes/run/classes.ts";
import type { Frame } from "../../../routes/run/frame.ts";
import { type Class, type Closure, known, type Value } from "../../../routes/run/values.ts";
import { mappingOn, pathsOf, verbsOf } from "./mappings.ts";
import { contextPathOf } from "./settings.ts";
import { OVERRIDE } from "./sketching.ts";

const CONTROLLER = /^(Rest|RepositoryRest|BasePathAware)?Controller$/;
/** Their methods are overridden for other reasons than to handle a route. */
const PLAIN_LIBRARIES = /^(javax?|jakarta|kotlin|org\.springframework\.(beans|boot|context|validation|web))\./;

export const spring: Framework = {
  name: "Spring",
  packages: /^org\.springframework\.(web|stereotype)(\.|$)/,
  survey(modules) {
    for (const type of modules.flatMap(allClassesIn)) {
      const isBase = /\b(abstract|interface) /.test(signatureOf(type));
      const marker = isBase ? undefined : markerOf(type);
      if (marker) declareController(type, marker);
    }
  },
};

function allClassesIn(frame: Frame): Class[] {
  return classesIn(frame).flatMap((type) => [type, ...allClassesIn(type.frame)]);
}

function signatureOf({ frame: { unit, block } }: Class): string {
  return unit.file.definitions.find(({ name, line }) => name === block.name && line === block.line)?.signature ?? "";
}

/** The annotation that makes a class a controller, which may be one of the project's own that has Spring's. */
function markerOf(type: Class): Call | undefined {
  const annotations = lineageOf(type).flatMap(annotationsOf);
  return annotations.find(({ name }) => CONTROLLER.test(name)) ?? annotations.find((call) => stereotypeOf(call));
}

function stereotypeOf({ callee: { value } }: Call): Class | undefined {
  return value?.kind === "class" && annotationsOf(value).some(({ name }) => CONTROLLER.test(name)) ? value : undefined;
}

function declareController(type: Class, marker: Call): void {
  const lineage = lineageOf(type);
  const stereotype = stereotypeOf(marker);
  const outer = [...lineage, ...(stereotype ? [stereotype] : [])].map(mappingOn).find(Boolean);
  const router = new Router(spring, "app", marker);
  router.prefixes = pathsOf(outer).map((path) => joinPaths(contextPathOf(type.frame), path));

  let hasUnexplainedOverride = false;
  for (const versions of methodsWithOverridden(lineage)) {
    const [method] = versions;
    const mapping = versions.map(mappingOn).find(Boolean);
    if (mapping) {
      const verbs = [...new Set([...verbsOf(outer), ...verbsOf(mapping)])];
      const methods = verbs.length > 0 ? verbs : [ANY_METHOD];
      router.add({ origin: mapping, methods, paths: pathsOf(mapping), handler: known(method) });
    } else if (versions.length === 1 && method?.block.annotations?.includes(OVERRIDE)) {
      hasUnexplainedOverride = true;
    }
  }
  // As where the build generates the interface from an OpenAPI document.
  const isUnseen = (base: Value): boolean =>
    base === undefined || (base.kind === "foreign" && !PLAIN_LIBRARIES.test(base.name));
  if (hasUnexplainedOverride && lineage.flatMap(basesOf).some(isUnseen)) {
    router.unlisted.push({ origin: marker, prefixes: [""] });
  }
}

/** Each method that the class has, followed by those that it overrides. */
function methodsWithOverridden(lineage: Class[]): Closure[][] {
  const typesOf = ({ block }: Closure): string[] => (block.parameters ?? []).map(([, type]) => nameOf(type));
  const groups: Closure[][] = [];
  for (const method of lineage.flatMap(methodsOf)) {
    const types = typesOf(method);
    const overrides = (other: Closure): boolean => {
      const others = other.block.name === method.block.name && other.frame !== method.frame && typesOf(other);
      const isAlike = (type: string, at: number): boolean => isTypeVariable(type) || (others && others[at] === type);
      return others && others.length === types.length && types.every(isAlike);
    };
    const group = groups.find(([first]) => first && overrides(first));
    if (group) group.push(method);
    else groups.push([method]);
  }
  return groups;
}

/** By the convention of `T` and `ID`. */
function isTypeVariable(name: string): boolean {
  return /^[A-Z][A-Z\d_]*$/.test(name);
}
