/** Destructuring. */
import type { Expression, UseKind } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import { unquoted } from "./expressions.ts";

/** Each name in a pattern, with the part of `value` that it gets. The keys on the way are recorded as uses of that `kind`. */
export function unpack(
  reader: Reader,
  pattern: Node | undefined,
  value: Expression,
  kind: UseKind = "read",
): [name: Node, value: Expression][] {
  switch (pattern?.type) {
    case "identifier":
    case "shorthand_property_identifier_pattern":
      return [[pattern, value]];
    case "assignment_pattern":
    case "object_assignment_pattern":
    case "rest_pattern":
      return unpack(reader, pattern.part(), value, kind);
    case "array_pattern":
      return pattern.parts.flatMap((item, index) =>
        unpack(reader, item, item.is("rest_pattern") ? value : ["item", value, index], kind),
      );
    case "object_pattern":
      return pattern.parts.flatMap((item) => {
        if (item.is("rest_pattern")) return unpack(reader, item, value, kind);
        const key = item.field("key") ?? item.field("left") ?? item;
        const member: Expression = [".", value, unquoted(key)];
        if (!key.is("computed_property_name")) reader.use(key, kind, member);
        return unpack(reader, item.field("value") ?? item, member, kind);
      });
    default:
      return [];
  }
}

/** The names that a pattern or a parameter declares. */
export function namesIn(pattern: Node | undefined): string[] {
  if (!pattern) return [];
  if (pattern.is("identifier", "shorthand_property_identifier_pattern")) return [pattern.text];
  if (pattern.is("array_pattern", "object_pattern")) return pattern.parts.flatMap(namesIn);
  return namesIn(pattern.is("pair_pattern") ? pattern.field("value") : (pattern.field("pattern") ?? pattern.part()));
}
