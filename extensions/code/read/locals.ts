/** Most names in a file are parameters and local variables. Their uses can reach no definition, so facts leave them out. */
import type { BindingRow, ScopeRow, UseKind, UseRow } from "./facts.ts";

export class Locals {
  /** By scope and name. */
  readonly #bindings = new Map<number, Map<string, BindingRow[]>>();
  readonly #scopes: ScopeRow[];

  constructor(bindings: BindingRow[], scopes: ScopeRow[]) {
    this.#scopes = scopes;
    for (const [scope, rows] of Map.groupBy(bindings, ([scope]) => scope)) {
      this.#bindings.set(
        scope,
        Map.groupBy(rows, ([, name]) => name),
      );
    }
  }

  /** `scopes` are those around the use, outermost first. */
  includes([, at, kind, target]: UseRow, scopes: readonly number[]): boolean {
    if (typeof target !== "string") return false;
    for (const scope of scopes.slice(1).reverse()) {
      const bindings = this.#bindings.get(scope)?.get(target) ?? [];
      if (bindings.some(leadsToDefinition)) return false;
      if (bindings.some((binding) => hides(binding, at, kind))) return true;
      // What a class inherits may hide the variables around it.
      if (this.#scopes[scope]?.bases) return false;
    }
    return false;
  }
}

function leadsToDefinition([, , kind, , , , definition]: BindingRow): boolean {
  return definition >= 0 || kind === "alias";
}

/** Whether the binding hides the names of the scopes around it from a use at this position. */
function hides([, , kind, , , after, , block]: BindingRow, at: number, use: UseKind): boolean {
  if (kind === "narrowed" || (use === "type") !== (kind === "type")) return false;
  const [from, to, isConfined] = block ?? [];
  // The write may be the very one that makes the variable.
  return (after <= at || use === "write") && (!isConfined || (Number(from) <= at && at < Number(to)));
}
