/** What one version of a file offers to other code. That version need not be in the graph. */
import type { Code, Expression, ParsedFacts } from "../read/facts.ts";
import { unpackCode } from "../read/packing.ts";
import type { Takes } from "../read/signatures.ts";
import { bare } from "./code.ts";
import { definitionsOf } from "./file.ts";
import type { Definition } from "./model.ts";

export interface Surface {
  definitions: Definition[];
  /** The names at its top level, imported ones too. Where a language marks exports, each is here again with a dot. */
  names: Set<string>;
  /** The modules whose names it takes over, by specifier. Empty for what is no import. */
  stars: string[];
  /** By qualified name, what each function takes: one entry for each overload. */
  signatures: Map<string, Takes[]>;
  /** The methods that it calls on a base. */
  delegated: Set<string>;
}

/** The names under which a file binds such a module. */
export const STARS = ["*", ".*"];

export function surfaceOf(path: string, facts: ParsedFacts): Surface {
  const code = unpackCode(facts);
  const definitions = definitionsOf(path, facts);
  const topLevel = code.bindings.filter(([scope, , kind]) => scope === 0 && kind !== "narrowed");
  const starred = topLevel.filter(([, name]) => STARS.includes(name)).map(([, , , value]) => value);
  // An object that takes the place of its module exports its own members.
  const objects = starred.flatMap((value) => (Array.isArray(value) && value[0] === "scope" ? value[1] : []));
  const members = code.bindings.filter(([scope]) => objects.includes(scope));
  return {
    definitions,
    names: new Set([...topLevel, ...members].map(([, name]) => name).filter((name) => !STARS.includes(name))),
    stars: starred.map((value) => (Array.isArray(value) && value[0] === "import" ? value[1] : "")),
    signatures: signaturesIn(code, definitions),
    delegated: new Set(code.calls.flatMap(([, , callee]) => memberOfBase(bare(callee)) ?? [])),
  };
}

export function importLinesOf(facts: ParsedFacts, specifier: string): number[] {
  return (unpackCode(facts).importLines ?? []).flatMap(([each, line]) => (each === specifier ? line : []));
}

function signaturesIn({ scopes }: Code, definitions: Definition[]): Map<string, Takes[]> {
  const callable = scopes.filter(({ takes, definition }) => takes && definition !== undefined);
  const byName = Map.groupBy(callable, ({ definition = -1 }) => definitions[definition]?.qualifiedName ?? "");
  return new Map([...byName].map(([name, overloads]) => [name, overloads.flatMap(({ takes }) => takes ?? [])]));
}

function memberOfBase(callee: Expression): string | undefined {
  if (!Array.isArray(callee) || callee[0] !== ".") return undefined;
  const [, receiver, name] = callee;
  return Array.isArray(receiver) && receiver[0] === "super" ? name : undefined;
}
