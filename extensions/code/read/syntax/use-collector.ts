/**
 * The names that a file writes. Which of them are uses is known only once all of it is read. Most are parameters and local
 * variables, which can reach no definition, so facts leave them out.
 */
import type { BindingRow, Code, ScopeRow, UseKind, UseRow } from "../facts.ts";

/** By scope and name. */
type Bindings = Map<number, Map<string, BindingRow[]>>;

export class UseCollector {
  readonly #all: { row: UseRow; scopes: readonly number[] }[] = [];

  /** `scopes` are those around it, outermost first. */
  add(row: UseRow, scopes: readonly number[]): void {
    this.#all.push({ row, scopes });
  }

  /** Those that are no call, no local and not at one of the positions where a definition gets its name. */
  uses(code: Pick<Code, "scopes" | "bindings" | "calls">, definedAt: ReadonlySet<number>): UseRow[] {
    const calledAt = new Set(code.calls.map(([, at]) => at));
    const bindings: Bindings = new Map();
    for (const [scope, rows] of Map.groupBy(code.bindings, ([scope]) => scope)) {
      const byName = Map.groupBy(rows, ([, name]) => name);
      bindings.set(scope, byName);
    }
    const uses = this.#all.filter(({ row, scopes }) => {
      const [, at, kind] = row;
      // A key or an override is a use even where it also defines something.
      const isDefinition = definedAt.has(at) && kind !== "key" && kind !== "override";
      return !isDefinition && !calledAt.has(at) && !isLocal(row, scopes, bindings, code.scopes);
    });
    return uses.map(({ row }) => row);
  }
}

function isLocal(
  [, at, kind, target]: UseRow,
  scopes: readonly number[],
  bindings: Bindings,
  rows: ScopeRow[],
): boolean {
  if (typeof target !== "string") return false;
  for (const scope of scopes.slice(1).reverse()) {
    const own = bindings.get(scope)?.get(target) ?? [];
    if (own.some(leadsToDefinition)) return false;
    if (own.some((binding) => hides(binding, at, kind))) return true;
    // What a class inherits may hide the variables around it.
    if (rows[scope]?.bases) return false;
  }
  return false;
}

function leadsToDefinition([, , kind, , , , definition]: BindingRow): boolean {
  return definition >= 0 || kind === "alias";
}

/** Whether the binding hides the names of the scopes around it from a use at this position. */
function hides([, , kind, , , after, , block]: BindingRow, at: number, use: UseKind): boolean {
  if (kind === "narrowed" || (use === "type") !== (kind === "type")) return false;
  const [from = 0, to = 0, isConfined] = block ?? [];
  if (isConfined && (at < from || to <= at)) return false;
  // A write may be the very one that makes the variable.
  return after <= at || use === "write";
}
