/** What the sketches of Java and Kotlin have in common. */
import { type Block, nameOf, type Term } from "../../../read/sketch.ts";
import { EXCHANGE, MAPPING } from "./prefilter.ts";

/** The annotation that a method has in the sketch if it overrides another. */
export const OVERRIDE = "Override";

export function isMapping(name: string): boolean {
  return MAPPING.test(name) || EXCHANGE.test(name);
}

/** Whether an annotation may map a route, also one of the project's own, such as `@AnonymousGetMapping`. */
export function mayBeMapping(name: string): boolean {
  return /\wMapping$/.test(name) || EXCHANGE.test(name);
}

export function makesController(annotation: string): boolean {
  return /(Controller|RequestMapping)$/.test(annotation);
}

/** What an import of this dotted name gives. Its package ends before the first capital, and is imported with this `suffix`. */
export function importOf(names: string[], suffix = ""): Term {
  const firstClass = names.findIndex((each) => /^\p{Lu}/u.test(each));
  const packageLength = firstClass < 0 ? names.length : firstClass;
  const module: Term = ["import", names.slice(0, packageLength).join(".") + suffix];
  return names.slice(packageLength).reduce<Term>((owner, member) => [".", owner, member], module);
}

/** A mapping on a method of an interface may describe a request, as in a Feign client. */
export function markMappings(owner: Block, annotations: Term[], isInInterface: boolean): void {
  const mappings = annotations.flatMap((term) => (typeof term === "number" && owner.calls[term]) || []);
  for (const mapping of mappings) {
    if (MAPPING.test(nameOf(mapping.callee))) owner.serves = true;
    if (isInInterface) mapping.requests = true;
  }
}
