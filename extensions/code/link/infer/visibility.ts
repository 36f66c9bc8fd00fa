/** Which of a name's bindings count for one use of it. */
import { BLOCK } from "../../read/facts.ts";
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

/** The bindings of a name in one scope that may be in force at `at`. `origin` is where the name is written. */
export function reachingBindings(bindings: Binding[], at: number, origin: number, isDeferred: boolean): Binding[] {
  if (bindings.length === 0) return bindings;
  const holds = ({ block }: Binding): boolean => !block || (block[BLOCK.from] <= origin && origin < block[BLOCK.to]);
  // In `x = x.next()`, the second `x` is the earlier one.
  const isPending = (binding: Binding): boolean => !isDeferred && binding.at <= origin && origin < binding.after;
  let visible = bindings.filter((each) => (holds(each) || !isConfined(each)) && (each.definition || !isPending(each)));
  const shadowing = visible.findLast(isConfined);
  if (shadowing) {
    const blockStart = shadowing.block?.[BLOCK.from] ?? 0;
    visible = visible.filter((binding) => binding === shadowing || binding.at >= blockStart);
  }
  if (visible.length < 2) return visible;

  const found: Binding[] = [];
  for (const binding of visible.toReversed()) {
    if (binding.after > at) continue;
    found.unshift(binding);
    if (holds(binding)) break;
  }
  const [earliest] = found;
  if (!earliest) return visible;
  return visible.filter((binding) => found.includes(binding) || isPartOf(binding, earliest));
}

/** Whether the binding ends with the block that it stands in. */
function isConfined({ block }: Binding): boolean {
  return block?.[BLOCK.confined] === 1;
}

/** Overloads and merged declarations are one thing written in several places. */
function isPartOf({ kind, definition }: Binding, other: Binding): boolean {
  if (kind === "type") return true;
  if (kind === "declared" && other.kind === "value") return true;
  return definition !== undefined && definition.kind !== "variable" && definition === other.definition;
}
