/**
 * Laravel's models. A query starts with a static call, and reaches the model's query scopes through the library's
 * builder.
 */

import { words } from "../../../text.ts";
import { type Call, referencedName } from "../../link/code.ts";
import { hasUnseenBase } from "../../link/infer/bases.ts";
import { evaluate } from "../../link/infer/evaluate.ts";
import { type Frame, isScoped, type Values } from "../../link/infer/values.ts";
import { hasOperator, objectOf } from "../../read/expression.ts";
import type { Expression } from "../../read/facts.ts";

const LOADERS = words("create find findOrFail first firstOrCreate firstOrFail firstWhere sole updateOrCreate");
const QUERY_STEPS = /^(?:(?:or)?[wW]here|orderBy|with|select|query$|latest$|oldest$|has$|lockForUpdate$)/;

/** The method behind a query scope: `scopeActive` for a call of `active`. */
export function scopeMethodName(name: string): string {
  return `scope${name.charAt(0).toUpperCase()}${name.slice(1)}`;
}

/** The name by which a query scope is called: `active` for `scopeActive`. Empty for any other method. */
export function callsOfScope(method: string): string[] {
  const [, first, rest] = /^scope(\p{Lu})(.*)/u.exec(method) ?? [];
  return first ? [first.toLowerCase() + rest] : [];
}

/**
 * Whether some model has a query scope that is called by this name. One that is marked `#[Scope]` has no prefix, and
 * is recognised as a protected method that takes the builder first.
 */
export function hasQueryScope(name: string, { workspace, scope: { file } }: Frame): boolean {
  if (workspace.named(scopeMethodName(name), file).length > 0) return true;
  return workspace.named(name, file).some((method) => {
    const [first = null] = workspace.scopeOf(method)?.row.parameters ?? [];
    return method.signature.includes("protected ") && referencedName(first) === "Builder";
  });
}

/** `Post::where(…)->latest()->first()` gives a `Post`. */
export function loadedModel({ name, callee }: Call, frame: Frame): Values | undefined {
  if (!LOADERS.has(name)) return undefined;
  let receiver = receiverOf(callee);
  while (typeof receiver === "number") {
    const step = frame.scope.file.calls[receiver];
    if (!step || !(QUERY_STEPS.test(step.name) || hasQueryScope(step.name, frame))) return undefined;
    receiver = receiverOf(step.callee);
  }
  const isStatic = hasOperator(receiver, "is");
  const models = isStatic ? evaluate(receiver, frame) : [];
  const isModel = models.length > 0 && models.every((each) => isScoped(each) && hasUnseenBase(frame.workspace, each));
  return isModel ? models : undefined;
}

function receiverOf(callee: Expression): Expression {
  return objectOf(callee) ?? null;
}
