/** What Spring's mapping annotations say, on a controller or on a client's interface. */
import { namesOf } from "../../../routes/handlers.ts";
import { ANY_METHOD, METHODS } from "../../../routes/model.ts";
import type { RuntimeCall } from "../../../routes/run/call.ts";
import { annotationsOf } from "../../../routes/run/classes.ts";
import { textsOf } from "../../../routes/run/texts.ts";
import { type Class, type Closure, itemsOf, type Thunk } from "../../../routes/run/values.ts";
import { withSettings } from "./settings.ts";
import { isMapping, mayBeMapping } from "./sketching.ts";

export function mappingOn(subject: Class | Closure): RuntimeCall | undefined {
  return annotationsOf(subject).find((call) => isMapping(call.name) || mappingBehind(call));
}

/** For an annotation of the project's own, such as `@AnonymousGetMapping`, the Spring mapping that it carries. */
function mappingBehind({ name, callee }: RuntimeCall): RuntimeCall | undefined {
  const type = mayBeMapping(name) ? callee.value : undefined;
  return type?.kind === "class" ? annotationsOf(type).find((call) => isMapping(call.name)) : undefined;
}

export function pathsOf(mapping: RuntimeCall | undefined): string[] {
  const given = mapping?.arg(0, "value") ?? mapping?.named.get("path") ?? mapping?.named.get("url");
  const paths = mapping ? textsOf(given).map((path) => withSettings(path, mapping.frame)) : [];
  // In Spring, `{name:.+}` matches only one segment, as a plain `{name}` does.
  return paths.length > 0 ? paths.map((path) => path.replace(/:\.[*+]\}/g, "}")) : [""];
}

/** The HTTP methods that a mapping accepts. Empty if it accepts them all. */
export function verbsOf(mapping: RuntimeCall | undefined): string[] {
  const composed = mapping && !isMapping(mapping.name) ? mappingBehind(mapping) : undefined;
  if (composed) return verbsOf(composed);
  const own = mapping?.name.replace(/(Mapping|Exchange)$/, "").toUpperCase() ?? "";
  return METHODS.includes(own) ? [own] : itemsOf(mapping?.named.get("method")).map(verbIn);
}

/** `RequestMethod.GET`, `HttpMethod.GET`, either of them imported, or a text. */
export function verbIn(thunk: Thunk | undefined): string {
  const [written = ""] = thunk?.value?.kind === "text" ? thunk.value.options : namesOf([thunk]);
  const verb = written.replace(/^.*\./, "");
  return METHODS.includes(verb) ? verb : ANY_METHOD;
}
