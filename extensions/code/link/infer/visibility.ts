/** Which of a name's bindings count for one use of it. */
import type { Binding } from "../code.ts";
import type { SourceFile } from "../file.ts";
import type { Use } from "./values.ts";

/** The bindings that can serve this use of their name. */
export function usable(bindings: Binding[] | undefined, use: Use, file: SourceFile): Binding[] {
  if (!bindings) return [];
  if (use !== "type") {
    const values = bindings.filter(({ kind }) => kind !== "type");
    return use === "call" && file.rules.overloads ? values.filter(({ kind }) => kind !== "declared") : values;
  }

  if (file.rules.typesAreValues) return bindings;
  return bindings.filter(({ kind }) => kind === "type" || kind === "both" || kind === "alias");
}

/** Those of a name's bindings in one scope that may be in force at `at`. `origin` is where the name is written. */
export function reachingBindings(bindings: Binding[], at: number, origin: number, isDeferred: boolean): Binding[] {
  if (bindings.length === 0) return bindings;
  const holds = ({ block }: Binding): boolean => !block || (block[0] <= origin && origin < block[1]);
  // In `x = x.next()`, the second `x` is the earlier one.
  const isPending = (binding: Binding): boolean => !isDeferred && binding.at <= origin && origin < binding.after;
  let visible = bindings.filter((each) => (holds(each) || !each.block?.[2]) && (each.definition || !isPending(each)));
  const shadowing = visible.findLast(({ block }) => block?.[2]);
  if (shadowing)
    visible = visible.filter((binding) => binding === shadowing || binding.at >= (shadowing.block?.[0] ?? 0));
  if (visible.length < 2) return visible;

  const found: Binding[] = [];
  for (const binding of visible.toReversed()) {
    if (binding.after > at) continue;
    found.unshift(binding);
    if (holds(binding)) break;
  }
  if (found.length === 0) return visible;
  // Overloads and merged declarations are one thing written in several places.
  const isPart = (binding: Binding): boolean =>
    binding.kind === "type" ||
    (binding.kind === "declared" && found[0]?.kind === "value") ||
    (binding.definition !== undefined &&
      binding.definition.kind !== "variable" &&
      binding.definition === found[0]?.definition);
  return visible.filter((binding) => found.includes(binding) || isPart(binding));
}
