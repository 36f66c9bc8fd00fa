/** What Java uses without naming it. */
import type { Definition } from "../../link/model.ts";
import { hasModifier } from "../../usage/helpers.ts";
import type { UsageConventions } from "../../usage/model.ts";
import { decorators, HOOKS, knownBases, publishedBy, reflection } from "../jvm/usage.ts";

/** Serializers, templates and Kotlin reach a bean's accessors by the property's name. */
function isAccessor(method: Definition): boolean {
  const withoutTypeArguments = method.signature.replace(/<[^()]*>/g, "");
  const looksLikeOne = /\b(?:get|is)[A-Z]\w*\(\)|\bset[A-Z]\w*\([^,]+\)/.test(withoutTypeArguments);
  return looksLikeOne && !hasModifier(method, "private", "static");
}

function isImplicit(definition: Definition): boolean {
  const isAnnotationElement = definition.owner?.signature.includes("@interface") ?? false;
  return (
    HOOKS.test(definition.name) || isAccessor(definition) || isAnnotationElement || hasModifier(definition, "native")
  );
}

export const usage: UsageConventions = {
  isImplicit,
  isPrivate: (definition) => definition.owner?.kind !== "interface" && !hasModifier(definition, "public", "protected"),
  isConstant: (field) => hasModifier(field, "static") && hasModifier(field, "final"),
  publishedBy,
  decorators,
  inheritance: { mayOverride: (method) => !hasModifier(method, "private", "static"), knownBases, basesRegister: true },
  reflection,
};
