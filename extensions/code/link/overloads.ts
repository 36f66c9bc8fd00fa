/** Tells apart methods that share a name, by the number and the types of a call's arguments. */
import type { Call, Scope } from "./code.ts";
import { accepts } from "./infer/calls.ts";
import { evaluate } from "./infer/evaluate.ts";
import { lineage } from "./infer/members.ts";
import { typeOf } from "./infer/types.ts";
import { type Frame, frameOf, isScoped, type Value } from "./infer/values.ts";
import type { Definition } from "./model.ts";

const MISFIT = -100;

/** The overloads that fit best, given nearest first. More than one means that the types did not decide. */
export function bestOverloads(overloads: Definition[], call: Call, frame: Frame): Definition[] {
  const { workspace } = frame;
  const { topType } = call.file.rules.protocol;
  const args = call.args.map((arg) => evaluate(arg, frame)[0]);
  const fit = (arg: Value | undefined, parameter: Value | undefined): number => {
    if (!arg || !parameter || arg.kind === "unknown" || parameter.kind === "unknown") return 0;
    if (parameter.kind === "foreign")
      return arg.kind === "foreign" && arg.name === parameter.name ? 3 : Number(parameter.name === topType);
    if (!isScoped(parameter)) return arg.kind === parameter.kind ? 3 : 0;
    if (arg.kind === "function") return 1;
    const distance = isScoped(arg) ? lineage(workspace, arg).findIndex(({ scope }) => scope === parameter.scope) : -1;
    return distance < 0 ? MISFIT : distance === 0 ? 3 : 2;
  };
  const scoreOf = (scope: Scope): number =>
    args.reduce(
      (sum, arg, index) => sum + fit(arg, typeOf(scope.row.parameters?.[index] ?? null, frameOf(workspace, scope))[0]),
      0,
    );

  const candidates = overloads.flatMap((definition) => {
    const scope = workspace.scopeOf(definition);
    return scope && accepts(scope, args.length) ? [{ definition, scope, score: scoreOf(scope) }] : [];
  });
  const top = Math.max(...candidates.map(({ score }) => score));
  const best = candidates.filter(({ score }) => score === top);
  // An equal fit further up the bases is the method that the nearest one overrides.
  return best.filter(({ scope }) => scope.parent === best[0]?.scope.parent).map(({ definition }) => definition);
}
