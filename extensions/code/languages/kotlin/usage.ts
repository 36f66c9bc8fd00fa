/** What Kotlin uses without naming it. An override always says that it is one. */

import type { Definition } from "../../link/model.ts";
import { hasModifier } from "../../usage/helpers.ts";
import type { UsageConventions } from "../../usage/model.ts";
import { capitalized } from "../jvm/packages.ts";
import { decorators, HOOKS, knownBases, publishedBy, reflection } from "../jvm/usage.ts";

function isImplicit(definition: Definition): boolean {
  const isCalledBySyntax = hasModifier(definition, "override", "operator", "companion", "external", "actual", "expect");
  // A serializer makes the cases of a sealed type.
  const isSealedCase =
    definition.owner !== undefined && definition.kind === "class" && hasModifier(definition.owner, "sealed");
  return isCalledBySyntax || isSealedCase || HOOKS.test(definition.name);
}

/** Java reaches a property through its accessors. */
function accessorsOf({ name, kind }: Definition): string[] {
  return kind === "variable" ? [`get${capitalized(name)}`, `set${capitalized(name)}`] : [];
}

export const usage: UsageConventions = {
  isLoaded: ({ path }) => path.endsWith(".kts"),
  isImplicit,
  isPrivate: (definition) => hasModifier(definition, "private", "internal"),
  isConstant: (field) => hasModifier(field, "const"),
  spellingsOf: accessorsOf,
  publishedBy,
  decorators,
  inheritance: { mayOverride: () => false, knownBases, basesRegister: true },
  reflection,
};
