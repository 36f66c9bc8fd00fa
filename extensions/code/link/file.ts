/** One file's facts as objects. Its code is unpacked only when something in it is first linked. */
import type { BindingKind, Code, Expression, ParsedFacts, ScopeRow } from "../read/facts.ts";
import type { Definition } from "./model.ts";
import type { Rules } from "./rules.ts";

export interface Scope {
  file: SourceFile;
  row: ScopeRow;
  parent: Scope | undefined;
  definition: Definition | undefined;
  /** Each name's bindings, in source order. */
  names: Map<string, Binding[]> | undefined;
}

export interface Binding {
  scope: Scope;
  kind: BindingKind;
  value: Expression;
  at: number;
  after: number;
  definition: Definition | undefined;
  block: [from: number, to: number, confined: 0 | 1] | undefined;
}

export interface Call {
  file: SourceFile;
  name: string;
  line: number;
  at: number;
  callee: Expression;
  args: readonly Expression[];
}

const NO_ARGUMENTS: Call["args"] = [];

export class SourceFile {
  readonly path: string;
  readonly facts: ParsedFacts;
  readonly rules: Rules;
  #definitions: Definition[] | undefined;
  #code: { scopes: Scope[]; calls: Call[] } | undefined;

  constructor(path: string, facts: ParsedFacts, rules: Rules) {
    this.path = path;
    this.facts = facts;
    this.rules = rules;
  }

  get definitions(): Definition[] {
    this.#definitions ??= definitionsOf(this.path, this.facts);
    return this.#definitions;
  }

  get scopes(): Scope[] {
    this.#code ??= this.#unpack();
    return this.#code.scopes;
  }

  get calls(): Call[] {
    this.#code ??= this.#unpack();
    return this.#code.calls;
  }

  scope(index: number): Scope {
    return this.scopes[index] as Scope;
  }

  /** The innermost scope around a position. */
  scopeAt(at: number): Scope {
    let [low, high] = [0, this.scopes.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.scope(middle).row.from <= at) low = middle;
      else high = middle - 1;
    }
    let scope = this.scope(low);
    while (scope.parent && scope.row.to <= at) scope = scope.parent;
    return scope;
  }

  /** The last scope of a definition, which for overloads is the one with the body. */
  scopeOf(definition: Definition): Scope | undefined {
    return this.scopes.findLast((scope) => scope.definition === definition);
  }

  definitionAt(line: number): Definition | undefined {
    return this.definitions.findLast(({ startLine, endLine }) => startLine <= line && line <= endLine);
  }

  #unpack(): { scopes: Scope[]; calls: Call[] } {
    const code: Code = JSON.parse(this.facts.code);
    const definition = (index = -1): Definition | undefined => (index < 0 ? undefined : this.definitions[index]);
    const scopes: Scope[] = [];
    for (const row of code.scopes) {
      let parent = scopes.at(-1);
      while (parent?.parent && parent.row.to < row.to) parent = parent.parent;
      scopes.push({ file: this, row, parent, definition: definition(row.definition), names: undefined });
    }
    for (const [holder, name, kind, value, at, after, index, block] of code.bindings) {
      const scope = scopes[holder] as Scope;
      const binding = { scope, kind, value, at, after, definition: definition(index), block };
      scope.names ??= new Map();
      if (!scope.names.get(name)?.push(binding)) scope.names.set(name, [binding]);
    }
    const calls = code.calls.map((row) => {
      // A rest element would reserve room for many more arguments, in each of some hundred thousand calls.
      const args = row.length > 3 ? (row.slice(3) as Expression[]) : NO_ARGUMENTS;
      return { file: this, name: lastName(row[2]), line: row[0], at: row[1], callee: row[2], args };
    });
    return { scopes, calls };
  }
}

export function definitionsOf(path: string, facts: ParsedFacts): Definition[] {
  const definitions: Definition[] = [];
  for (const [name, kind, line, startLine, endLine, ownerIndex, signature, doc, qualifier] of facts.definitions) {
    const owner = ownerIndex < 0 ? undefined : definitions[ownerIndex];
    const prefix = qualifier || owner?.qualifiedName;
    const qualifiedName = prefix ? `${prefix}.${name}` : name;
    definitions.push({ name, qualifiedName, kind, path, line, startLine, endLine, signature, doc, owner });
  }
  return definitions;
}

/** A reference without what is wrapped around it: the `a.b` of `new a.b<T>`. */
export function bare(expression: Expression): Expression {
  const isWrapped = Array.isArray(expression) && (expression[0] === "new" || expression[0] === "<>");
  return isWrapped ? bare(expression[1] as Expression) : expression;
}

/** The `c` of `a.b.c`; empty for what has no name. */
export function lastName(expression: Expression): string {
  const reference = bare(expression);
  if (Array.isArray(reference)) return reference[0] === "." ? reference[2] : "";
  return typeof reference === "string" ? reference : "";
}

export function isFunction(scope: Scope): boolean {
  return scope.row.kind === "function" || scope.row.kind === "closure";
}
