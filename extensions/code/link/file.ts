/** One file's facts as objects. Its code is unpacked only when something in it is first linked. */
import type { BindingKind, Expression, ParsedFacts, ScopeRow } from "../read/facts.ts";
import { unpackCode } from "../read/packing.ts";
import { Memo } from "./memo.ts";
import type { Definition } from "./model.ts";
import type { Rules } from "./rules.ts";
import type { Unpacked } from "./unpacked.ts";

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

interface UnpackedCode {
  scopes: Scope[];
  calls: Call[];
  scopeOf: Map<Definition | undefined, Scope> | undefined;
  inferred: Memo;
  isShared: boolean;
}

const NO_ARGUMENTS: Call["args"] = [];

export class SourceFile {
  readonly path: string;
  readonly facts: ParsedFacts;
  readonly rules: Rules;
  readonly #unpacked: Unpacked;
  #definitions: Definition[] | undefined;
  #code: UnpackedCode | undefined;
  /** For each line, one more than the index of its innermost definition. */
  #lines: Uint32Array | undefined;

  constructor(path: string, facts: ParsedFacts, rules: Rules, unpacked: Unpacked) {
    this.#unpacked = unpacked;
    this.path = path;
    this.facts = facts;
    this.rules = rules;
  }

  /** What it costs to link this file, in bytes of its facts. */
  get size(): number {
    return this.facts.codeSize;
  }

  get definitions(): Definition[] {
    this.#definitions ??= definitionsOf(this.path, this.facts);
    return this.#definitions;
  }

  /** What was worked out for its own calls, bindings and scopes. */
  get inferred(): Memo {
    return this.#open().inferred;
  }

  /** Whether what was inferred for another file may hold on to its scopes. */
  get isShared(): boolean {
    return this.#code?.isShared ?? false;
  }

  /** The way in from another file. The first is the file's top level. */
  get sharedScopes(): [Scope, ...Scope[]] {
    this.#open().isShared = true;
    return this.ownScopes;
  }

  /** Only for inference that starts in this file. */
  get ownScopes(): [Scope, ...Scope[]] {
    return this.#open().scopes as [Scope, ...Scope[]];
  }

  get calls(): Call[] {
    return this.#open().calls;
  }

  scope(index: number): Scope {
    return this.ownScopes[index] as Scope;
  }

  /** The innermost scope around a position. */
  scopeAt(at: number): Scope {
    let [low, high] = [0, this.ownScopes.length - 1];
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
    const code = this.#open();
    code.scopeOf ??= new Map(code.scopes.map((scope) => [scope.definition, scope]));
    return code.scopeOf.get(definition);
  }

  definitionAt(line: number): Definition | undefined {
    this.#lines ??= lineTable(this.definitions);
    const entry = this.#lines[line];
    return entry ? this.definitions[entry - 1] : undefined;
  }

  /** Drops what can be made again. Its scopes and bindings will then be other objects; its definitions stay. */
  pack(): void {
    this.#code = undefined;
    this.#lines = undefined;
  }

  #open(): UnpackedCode {
    this.#code ??= this.#unpack();
    return this.#code;
  }

  #unpack(): UnpackedCode {
    this.#unpacked.add(this);
    const code = unpackCode(this.facts);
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
    return { scopes, calls, scopeOf: undefined, inferred: new Memo(), isShared: false };
  }
}

/** An inner definition comes after the one around it, and so overwrites it. */
function lineTable(definitions: Definition[]): Uint32Array {
  const lastLine = definitions.reduce((last, { endLine }) => Math.max(last, endLine), 0);
  const table = new Uint32Array(lastLine + 1);
  for (const [index, { startLine, endLine }] of definitions.entries()) table.fill(index + 1, startLine, endLine + 1);
  return table;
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

/** Such a call is bound to the base, and never arrives at an override. */
export function isSuperCall({ callee }: Call): boolean {
  const reference = bare(callee);
  if (!Array.isArray(reference) || reference[0] !== ".") return false;
  const [, receiver] = reference;
  return Array.isArray(receiver) && receiver[0] === "super";
}

export function isFunction(scope: Scope): boolean {
  return scope.row.kind === "function" || scope.row.kind === "closure";
}
