/** What one version of a file offers to other code. That version need not be in the graph. */
import { hasOperator, operandsIn, scopeIndexOf } from "../read/expression.ts";
import type { Code, Expression, ParsedFacts, ScopeRow } from "../read/facts.ts";
import { unpackCode, unpackUses } from "../read/packing.ts";
import type { ParameterShape } from "../read/signatures.ts";
import { bare, referencedName } from "./code.ts";
import { definitionsOf } from "./file.ts";
import type { Definition } from "./model.ts";

export interface Surface {
  definitions: Definition[];
  /** The names at its top level, imported ones too. Where a language marks exports, each is here again with a dot. */
  names: Set<string>;
  /** The modules whose names it takes over, by specifier. Empty for what is no import. */
  stars: string[];
  /** By qualified name, what each function takes: one entry for each overload. */
  signatures: Map<string, ParameterShape[]>;
  /** The functions that it declares without a body. */
  bodiless: Set<Definition>;
  /** The methods that it calls on a base. */
  delegated: Set<string>;
  /**
   * The keys of the object literals and inline types that other code can get at and that have no definitions to stand
   * for them, by the qualified name of the definition around them, or "".
   */
  keys: Map<string, Set<string>>;
  /** The names that it lists as its exports, where a language does so apart from their definitions. */
  listed: Set<string>;
  package: string | undefined;
  /** Whether an object literal takes the place of the module. */
  isObject: boolean;
}

/** The names under which a file binds such a module. */
export const STARS = ["*", ".*"];

export function surfaceOf(path: string, facts: ParsedFacts): Surface {
  const code = unpackCode(facts);
  const definitions = definitionsOf(path, facts);
  const topLevel = code.bindings.filter(([scope, , kind]) => scope === 0 && kind !== "narrowed");
  const starred = topLevel.filter(([, name]) => STARS.includes(name)).map(([, , , value]) => value);
  // An object that takes the place of its module exports its own members.
  const objects = starred.flatMap((value) => scopeIndexOf(value) ?? []);
  const members = code.bindings.filter(([scope]) => objects.includes(scope));
  const bodiless = code.scopes.filter(({ traits }) => traits?.includes("signature"));
  return {
    definitions,
    bodiless: new Set(bodiless.flatMap(({ definition = -1 }) => definitions[definition] ?? [])),
    names: new Set([...topLevel, ...members].map(([, name]) => name).filter((name) => !STARS.includes(name))),
    stars: starred.map(specifierOf),
    signatures: signaturesIn(code, definitions),
    delegated: new Set(code.calls.flatMap(([, , callee]) => memberOfBase(bare(callee)) ?? [])),
    keys: keysIn(code, definitions),
    listed: new Set(
      unpackUses(facts).flatMap(([, , kind, target]) => (kind === "export" ? referencedName(target) : [])),
    ),
    package: facts.package ?? facts.namespaces?.join(),
    isObject: objects.some((scope) => code.scopes[scope]?.kind === "object"),
  };
}

function specifierOf(value: Expression): string {
  if (!hasOperator(value, "import")) return "";
  const [, specifier] = value;
  return specifier;
}

/** The keys of what a function takes or returns, and of what is written outside of any function, as a schema is. */
function keysIn({ scopes, bindings }: Code, definitions: Definition[]): Map<string, Set<string>> {
  const results = bindings.flatMap(([, name, kind, value]) =>
    name === "return" || kind === "declared" ? [value] : [],
  );
  const declared = scopes.flatMap(({ parameters = [], returns = null }) => [...parameters, returns]);
  const exposed = new Set([...results, ...declared].flatMap(scopesIn));
  const members = Map.groupBy(bindings, ([scope]) => scope);
  const keys = new Map<string, Set<string>>();
  const around: ScopeRow[] = [];
  for (const [index, scope] of scopes.entries()) {
    while (around.length > 1 && (around.at(-1)?.to ?? 0) < scope.to) around.pop();
    around.push(scope);
    if (scope.kind !== "object") continue;
    const isInFunction = around.some(({ kind }) => kind === "function" || kind === "closure");
    if (isInFunction && !exposed.has(index)) continue;
    const owner = definitions[around.findLast(({ definition }) => definition !== undefined)?.definition ?? -1];
    const names = keys.get(owner?.qualifiedName ?? "") ?? new Set();
    for (const [, name, , value] of members.get(index) ?? []) {
      names.add(name.slice(1));
      for (const inner of scopesIn(value)) exposed.add(inner);
    }
    keys.set(owner?.qualifiedName ?? "", names);
  }
  return keys;
}

function scopesIn(expression: Expression): number[] {
  if (!Array.isArray(expression)) return [];
  const index = scopeIndexOf(expression);
  return index === undefined ? operandsIn(expression).flatMap(scopesIn) : [index];
}

export function importLinesOf(facts: ParsedFacts, specifier: string): number[] {
  return (unpackCode(facts).importLines ?? []).flatMap(([each, line]) => (each === specifier ? line : []));
}

function signaturesIn({ scopes }: Code, definitions: Definition[]): Map<string, ParameterShape[]> {
  const callable = scopes.filter(({ takes, definition }) => takes && definition !== undefined);
  const byName = Map.groupBy(callable, ({ definition = -1 }) => definitions[definition]?.qualifiedName ?? "");
  return new Map([...byName].map(([name, overloads]) => [name, overloads.flatMap(({ takes }) => takes ?? [])]));
}

function memberOfBase(callee: Expression): string | undefined {
  if (!hasOperator(callee, ".")) return undefined;
  const [, receiver, name] = callee;
  return hasOperator(receiver, "super") ? name : undefined;
}
