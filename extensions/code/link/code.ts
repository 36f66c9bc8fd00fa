/**
 * One file's scopes, bindings and calls as objects.
 *
 * They are made by classes, not by literals. V8 watches each literal, and once its objects have lived long, as they do
 * for narrow questions, it puts all later ones in the old generation. A wide scan then leaves 300 MB of garbage there.
 */
import { hasOperator, objectOf } from "../read/expression.ts";
import type { BindingKind, BindingRow, BlockRange, CallRow, Expression, ScopeRow, UseRow } from "../read/facts.ts";
import { unpackCode } from "../read/packing.ts";
import type { ArgumentShape } from "../read/signatures.ts";
import { withoutArity } from "../read/tables.ts";
import type { SourceFile } from "./file.ts";
import { Memo } from "./memo.ts";
import { type Definition, isField } from "./model.ts";

export class Scope {
  readonly file: SourceFile;
  readonly row: ScopeRow;
  readonly parent: Scope | undefined;
  readonly definition: Definition | undefined;
  /** Each name's bindings, in source order. */
  names: Map<string, Binding[]> | undefined;

  constructor(file: SourceFile, row: ScopeRow, parent: Scope | undefined) {
    this.file = file;
    this.row = row;
    this.parent = parent;
    this.definition = definitionOf(file, row.definition);
  }
}

export class Binding {
  readonly scope: Scope;
  readonly kind: BindingKind;
  readonly value: Expression;
  readonly at: number;
  readonly after: number;
  readonly definition: Definition | undefined;
  /** Apart from `definition`, because a call looks through a field to the function that it holds. */
  readonly field: Definition | undefined;
  readonly block: BlockRange | undefined;

  constructor(scope: Scope, [, , kind, value, at, after, definition, block]: BindingRow) {
    this.scope = scope;
    this.kind = kind;
    this.value = value;
    this.at = at;
    this.after = after;
    const defined = definitionOf(scope.file, definition);
    this.field = defined && isField(defined) ? defined : undefined;
    this.definition = this.field ? undefined : defined;
    this.block = block;
  }

  get file(): SourceFile {
    return this.scope.file;
  }
}

export class Call {
  readonly file: SourceFile;
  readonly name: string;
  readonly line: number;
  readonly at: number;
  readonly callee: Expression;
  readonly passes: ArgumentShape;
  readonly #row: CallRow;

  constructor(file: SourceFile, row: CallRow, passes: ArgumentShape = null) {
    this.file = file;
    this.passes = passes;
    [this.line, this.at, this.callee] = row;
    this.name = referencedName(this.callee);
    this.#row = row;
  }

  /** How its callee is looked up. Where a construction names a type, no method of that name hides it. */
  get use(): "type" | "call" {
    const isNew = hasOperator(this.callee, "new");
    return isNew && this.file.rules.overloads ? "type" : "call";
  }

  get args(): Expression[] {
    return this.#row.slice(3) as Expression[];
  }
}

export class UnpackedCode {
  readonly scopes: Scope[] = Array.of();
  readonly calls: Call[];
  readonly inferred = new Memo();
  isShared = false;
  /** By name, once they are asked for. */
  uses: Map<string, UseRow[]> | undefined;
  #byDefinition: Map<Definition | undefined, Scope> | undefined;

  constructor(file: SourceFile) {
    const { scopes, bindings, calls, passes } = unpackCode(file.facts);
    for (const row of scopes) {
      let parent = this.scopes.at(-1);
      while (parent?.parent && parent.row.to < row.to) parent = parent.parent;
      this.scopes.push(new Scope(file, row, parent));
    }
    for (const row of bindings) {
      const [holder, name] = row;
      const scope = this.scopes[holder] as Scope;
      const binding = new Binding(scope, row);
      scope.names ??= new Map();
      const earlier = scope.names.get(name);
      if (earlier) earlier.push(binding);
      else scope.names.set(name, Array.of(binding));
    }
    this.calls = calls.map((row, at) => new Call(file, row, passes?.[at]));
  }

  scopeOf(definition: Definition): Scope | undefined {
    this.#byDefinition ??= new Map(this.scopes.map((scope) => [scope.definition, scope]));
    return this.#byDefinition.get(definition);
  }
}

function definitionOf(file: SourceFile, index = -1): Definition | undefined {
  return index < 0 ? undefined : file.definitions[index];
}

/** A reference without what is wrapped around it: the `a.b` of `new a.b<T>`. */
export function bare(expression: Expression): Expression {
  if (!hasOperator(expression, "new") && !hasOperator(expression, "<>")) return expression;
  const [, wrapped] = expression;
  return bare(wrapped);
}

/** The `c` of `a.b.c`; empty for what has no name. */
export function referencedName(expression: Expression): string {
  const reference = bare(expression);
  if (typeof reference === "string") return withoutArity(reference);
  if (!hasOperator(reference, ".")) return "";
  const [, , member] = reference;
  return withoutArity(member);
}

/** A call through `super` is bound to the base, and never arrives at an override. */
export function isSuperCall({ callee, file }: Call): boolean {
  const receiver = objectOf(bare(callee));
  if (!Array.isArray(receiver)) return false;
  return hasOperator(receiver, "super") || referencedName(receiver) === file.rules.protocol.qualifier;
}

export function isFunction(scope: Scope): boolean {
  return scope.row.kind === "function" || scope.row.kind === "closure";
}

/** A scope and those around it, innermost first. */
export function scopesAround(start: Scope | undefined): Scope[] {
  const scopes: Scope[] = [];
  for (let scope = start; scope; scope = scope.parent) scopes.push(scope);
  return scopes;
}
