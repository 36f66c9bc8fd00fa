/** The rows of one file's facts while they are gathered. */

import { clip } from "../../text.ts";
import type {
  BindingRow,
  CallRow,
  Code,
  DefinitionRow,
  Expression,
  ImportRow,
  ParsedFacts,
  ScopeRow,
  Trait,
  UseRow,
} from "./facts.ts";
import { DEFINITION } from "./facts.ts";
import { packCode } from "./packing.ts";
import type { ArgumentShape } from "./signatures.ts";

export const LITERAL: Expression = ["literal"];
export const THIS: Expression = ["this"];

const MAX_TEXT = 240;

export class Tables {
  readonly definitions: DefinitionRow[] = [];
  readonly scopes: ScopeRow[] = [];
  readonly passes: ArgumentShape[] = [];
  readonly importLines: ImportRow[] = [];
  readonly bindings: BindingRow[] = [];
  readonly calls: CallRow[] = [];
  uses: UseRow[] = [];
  /** The names of the types that are extended or implemented. */
  readonly extended = new Set<string>();
  readonly templates: NonNullable<ParsedFacts["templates"]> = [];
  package: string | undefined;
  readonly #imports = new Set<string>();
  readonly #renames: ParsedFacts["renames"] = [];

  /** Records an import, and returns the module as a value. */
  imported(specifier: string): Expression {
    this.#imports.add(specifier);
    return ["import", specifier];
  }

  rename(original: string, alias: string): void {
    if (original !== alias) this.#renames.push([original, alias]);
  }

  /** Says what this file calls the export that a module leaves each importer to name. */
  renameImport(specifier: string, original: string, alias: string): void {
    this.#renames.push([original, alias, specifier]);
  }

  extend(scope: ScopeRow, bases: Expression[]): void {
    const known = bases.filter((base) => base !== null);
    if (known.length === 0) return;
    scope.bases = [...(scope.bases ?? []), ...known];
    for (const base of known) this.extended.add(lastName(base));
  }

  facts(language: string): ParsedFacts {
    const code: Code = {
      scopes: this.scopes,
      bindings: this.bindings,
      calls: this.calls,
      passes: this.passes,
      importLines: this.importLines,
    };
    const namespaces = new Set(this.scopes.flatMap(({ namespace }) => namespace ?? []));
    const extensions = this.#namesWith("extension");
    const namedExpressions = this.#namesWith("expression");
    return {
      language,
      ...(this.package ? { package: this.package } : {}),
      ...(namespaces.size > 0 ? { namespaces: [...namespaces] } : {}),
      ...(this.templates.length > 0 ? { templates: this.templates } : {}),
      definitions: this.definitions,
      imports: [...this.#imports],
      renames: this.#renames,
      called: betweenSpaces(this.calls.map(([, , callee]) => lastName(callee))),
      extended: betweenSpaces(this.extended),
      used: betweenSpaces(this.uses.map(([, , , target]) => lastName(target))),
      ...(extensions.length > 0 ? { extensions: betweenSpaces(extensions) } : {}),
      ...(namedExpressions.length > 0 ? { namedExpressions: betweenSpaces(namedExpressions) } : {}),
      ...packCode(code, this.uses),
    };
  }

  #namesWith(trait: Trait): string[] {
    return this.scopes
      .filter(({ traits }) => traits?.includes(trait))
      .map(({ definition = -1 }) => this.definitions[definition]?.[DEFINITION.name] ?? "");
  }
}

/** The name under which a generic type is bound and sought, where `Result` and `Result<T>` are two types. */
export function withArity(name: string, typeParameters: number): string {
  return typeParameters > 0 ? `${name}\`${typeParameters}` : name;
}

/** The name as it is written. */
export function withoutArity(name: string): string {
  return name.includes("`") ? name.replace(/`\d+$/, "") : name;
}

/** The `c` of `a.b.c`, `new a.c` or `c<T>`; empty for what has no name. */
export function lastName(expression: Expression | undefined): string {
  if (typeof expression === "string") return withoutArity(expression);
  if (!Array.isArray(expression)) return "";
  const [operator, operand, member] = expression;
  switch (operator) {
    case ".":
      return withoutArity(member);
    case "new":
    case "<>":
    case "is":
      return lastName(operand);
    default:
      return "";
  }
}

/** `a.b.c` from its names, or `start.a.b.c`. */
export function memberChain(names: string[], start: Expression = null): Expression {
  return names.reduce<Expression>((owner, name) => (owner === null ? name : [".", owner, name]), start);
}

/** Source text as one line of bounded length. */
export function compactLine(text: string): string {
  const spaced = text.slice(0, MAX_TEXT * 4).replace(/\s+/g, " ");
  const line = spaced.trim().replaceAll("( ", "(").replaceAll(", )", ")").replaceAll(" )", ")");
  return clip(line, MAX_TEXT);
}

/** The first line of a docstring or a comment that says something, without the comment's marks. */
export function firstLine(text: string): string {
  for (const line of text.split("\n")) {
    const words = line
      .trim()
      .replace(/\*\/$/, "")
      .replace(/^[/*!]+/, "");
    if (words.trim()) return compactLine(words);
  }
  return "";
}

function betweenSpaces(names: Iterable<string>): string {
  return ` ${[...new Set(names)].filter(Boolean).sort().join(" ")} `;
}
