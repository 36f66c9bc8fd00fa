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

/** The term for an import of `a.b.C.D`. The package ends before the first capital, and `suffix` is appended to it. */
export function importOf(names: string[], suffix = ""): Term {
  const firstClass = names.findIndex((each) => /^\p{Lu}/u.test(each));
  const packageLength = firstClass < 0 ? names.length : firstClass;
  const module: Term = ["import", names.slice(0, packageLength).join(".") + suffix];
  return names.slice(packageLength).reduce<Term>((owner, member) => [".", owner, member], module);
}

/** A mapping on a method of an interface may describe a request, as in a Feign client. */
export function markMappings(owner: Block, annotations: Term[], isInInterface: boolean): void {
  const callIndexes = annotations.filter((term) => typeof term === "number");
  const mappings = callIndexes.flatMap((index) => owner.calls[index] ?? []);
  for (const mapping of mappings) {
    if (MAPPING.test(nameOf(mapping.callee))) owner.serves = true;
    if (isInInterface) mapping.requests = true;
  }
}
