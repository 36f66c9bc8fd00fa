/** A declaration and its body are one thing to whoever asks by name. */
import type { Definition } from "../../code/link/model.ts";
import type { View } from "../live/view.ts";

/** The bodies of a declaration. Anything else, and a declaration that has none, stands for itself. */
export function bodiesOf({ graph }: View, definition: Definition): Definition[] {
  const counterparts = graph.counterparts(definition);
  if (counterparts.length === 0 || !graph.isDeclaration(definition)) return [definition];
  const bodies = counterparts.filter((each) => !graph.isDeclaration(each));
  return bodies.length > 0 ? bodies : [definition];
}

/** Drops the declarations whose body is among them. */
export function withoutDeclarations(view: View, definitions: Definition[]): Definition[] {
  const all = new Set(definitions);
  return definitions.filter((each) => !bodiesOf(view, each).some((body) => body !== each && all.has(body)));
}
