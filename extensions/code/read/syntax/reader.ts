/** Turns one file's tree into facts. A language's `Syntax` says what each node means, in terms of these methods. */

import type {
  BindingKind,
  BindingRow,
  BlockRange,
  DefinitionKind,
  Expression,
  ImportOptions,
  ScopeRow,
  UseKind,
} from "../facts.ts";
import { BINDING } from "../facts.ts";
import { LITERAL, lastName, Tables } from "../tables.ts";
import { Definitions, type FieldOptions } from "./definitions.ts";
import type { Grammar } from "./grammar.ts";
import { MissingPart, type Node, required } from "./node.ts";
import { SourceText } from "./source-text.ts";
import type { Construct, Syntax } from "./syntax.ts";
import { UseCollector } from "./use-collector.ts";

/** What is nested deeper is unknown. The linker walks expressions on Pi's own stack. */
const MAX_DEPTH = 200;

export interface BindOptions {
  /** Default: the innermost open scope. */
  scope?: number;
  /** Where the binding takes effect. Default: at the end of the node. */
  after?: number;
  definition?: number | undefined;
  block?: BlockRange | undefined;
}

export class Reader extends Tables {
  readonly grammar: Grammar;
  /** The scopes around the current node, outermost first. That node's own scope is not yet among them. */
  open: readonly number[] = [0];
  readonly #syntax: Syntax;
  readonly #text: SourceText;
  readonly #scopeIndexes = new Map<Node, number>();
  readonly #callIndexes = new Map<Node, number>();
  readonly #defined: Definitions;
  readonly #useCollector = new UseCollector();
  #depth = 0;
  #current: Node | undefined;

  constructor(syntax: Syntax, grammar: Grammar, source: string, lines?: number[]) {
    super();
    this.grammar = grammar;
    this.#syntax = syntax;
    this.#text = new SourceText(source, lines);
    this.#defined = new Definitions(this.definitions, syntax, this.#text);
    this.scopes.push({ kind: "module", from: 0, to: source.length + 1 });
  }

  /** Returns the line of the first construct that lacked a part, if any did. */
  read(nodes: Node[]): number | undefined {
    let incompleteLine: number | undefined;
    for (const [node, construct] of this.#numbered(nodes)) {
      while (this.innermost.to <= node.start) this.open = this.open.slice(0, -1);
      this.#depth = 0;
      this.#current = node;
      try {
        construct?.read(this, node);
        const kind = entryFor(this.#syntax.uses ?? {}, node)?.(node);
        if (kind) this.use(node, kind, this.expression(node));
      } catch (error) {
        if (!(error instanceof MissingPart)) throw error;
        incompleteLine ??= this.#text.lineAt(node.start);
      }
      if (construct?.opens) this.open = [...this.open, this.scopeOf(node)];
    }
    this.uses = this.#useCollector.uses(this, this.#defined.namePositions);
    return incompleteLine;
  }

  /** Calls and scopes get their numbers before anything is read, because an expression refers to those inside it. */
  #numbered(nodes: Node[]): [Node, Construct | undefined][] {
    const found: [Node, Construct | undefined][] = [];
    for (const node of nodes) {
      const construct = constructFor(this.#syntax, node);
      if (construct || entryFor(this.#syntax.uses ?? {}, node)) found.push([node, construct]);
      if (!construct) continue;
      if (construct.isCall) {
        this.#callIndexes.set(node, this.calls.length);
        this.calls.push([0, node.start, null]);
        this.passes.push(this.#syntax.signatures.passes(node));
      }
      if (construct.opens) {
        this.#scopeIndexes.set(node, this.scopes.length);
        this.scopes.push({
          kind: construct.opens,
          from: node.start,
          to: node.end,
          takes: this.#syntax.signatures.takes(node),
        });
      }
    }
    return found;
  }

  /** Also records the line: that of the specifier, or of its last word where the source does not spell it whole. */
  override imported(specifier: string, importOptions?: ImportOptions, within = this.#current): Expression {
    const { start, text } = required(within);
    const written = text.includes(specifier) ? specifier : (specifier.match(/\w+/g)?.at(-1) ?? "");
    const line = this.#text.lineAt(start + Math.max(text.lastIndexOf(written), 0));
    this.importLines.push(importOptions ? [specifier, line, importOptions] : [specifier, line]);
    return super.imported(specifier);
  }

  /** The index of the innermost open scope. */
  get scope(): number {
    return required(this.open.at(-1));
  }

  get innermost(): ScopeRow {
    return this.rowAt(this.scope);
  }

  get isTopLevel(): boolean {
    return this.open.length === 1;
  }

  get isInFunction(): boolean {
    return this.open.some((scope) => ["function", "closure"].includes(this.rowAt(scope).kind));
  }

  opensScope(node: Node): boolean {
    return this.#scopeIndexes.has(node);
  }

  /** The index of the scope that `node` opens. */
  scopeOf(node: Node): number {
    return required(this.#scopeIndexes.get(node));
  }

  rowOf(node: Node): ScopeRow {
    return this.rowAt(this.scopeOf(node));
  }

  rowAt(scope: number): ScopeRow {
    return required(this.scopes[scope]);
  }

  /** The result of the call that `node` is. Unknown if it is none. */
  resultOf(node: Node | undefined): Expression {
    return (node && this.#callIndexes.get(node)) ?? null;
  }

  /**
   * A value of the type that a call wants for the argument `node`, given the `result` that is wanted of the call.
   * Undefined if the node is no argument.
   */
  expectedArgument(node: Node, result: Expression = null): Expression | undefined {
    const call = node.parent?.fieldName === "arguments" ? this.#callIndexes.get(node.holder.holder) : undefined;
    if (call === undefined) return undefined;
    const index = node.holder.parts.indexOf(node);
    return result === null ? ["argument", call, index] : ["argument", call, index, result];
  }

  expression(node: Node | undefined): Expression {
    if (!node || this.#depth > MAX_DEPTH) return null;
    const translate = entryFor(this.#syntax.expressions, node);
    if (!translate) return this.opensScope(node) ? ["scope", this.scopeOf(node)] : this.resultOf(node);
    this.#depth++;
    const expression = translate(this, node);
    this.#depth--;
    return expression;
  }

  /** The expression of a field. */
  of(node: Node, field: string): Expression {
    return this.expression(node.field(field));
  }

  all(nodes: Node[]): Expression[] {
    return nodes.map((node) => this.expression(node));
  }

  /** The expression of each part. */
  each(node: Node | undefined): Expression[] {
    return this.all(node?.parts ?? []);
  }

  /** The call is reported at the last character of `name`. */
  call(node: Node, name: Node, callee: Expression, args: Expression[]): void {
    const known = args.map((arg) => (arg === LITERAL ? null : arg));
    this.calls[required(this.#callIndexes.get(node))] = [this.#text.lineAt(name.end), name.end - 1, callee, ...known];
  }

  /** A use that `Syntax.uses` cannot describe, such as an import or a key. It is reported at the last character of `name`. */
  use(name: Node, kind: UseKind, target: Expression): void {
    if (!lastName(target)) return;
    const at = name.end - 1;
    this.#useCollector.add([this.#text.lineAt(at), at, kind, target], this.open);
  }

  /** Like `use`, where the syntax says that a method is meant, in a language whose fields may have the names of methods. */
  useMethod(name: Node, kind: UseKind, target: Expression): void {
    const at = name.end - 1;
    this.#useCollector.add([this.#text.lineAt(at), at, kind, target, 1], this.open);
  }

  /** `value` is evaluated at the start of `node`. */
  bind(name: string, kind: BindingKind, value: Expression, node: Node, options: BindOptions = {}): void {
    const { scope = this.scope, after = node.end, definition = -1, block } = options;
    const row: BindingRow = [scope, name, kind, value, node.start, after, definition];
    if (block) row[BINDING.block] = block;
    this.bindings.push(row);
  }

  /** `node` as a binding's block, unless it reaches to the end of the scope as that scope's own body does. */
  block(node: Node, extent: { confined: boolean }): BlockRange | undefined {
    const isWholeScope = !node.parent || (node.fieldName === "body" && this.opensScope(node.parent));
    return isWholeScope ? undefined : [node.start, node.end, extent.confined ? 1 : 0];
  }

  /** Records a definition whose signature ends where `body` starts, and returns its index. */
  define(node: Node, name: Node | string, kind: DefinitionKind, body?: Node, qualifier?: string): number {
    const definition = this.#defined.add(node, name, kind, body, qualifier);
    if (this.opensScope(node)) this.rowOf(node).definition = definition;
    return definition;
  }

  /** As `define`, but a function becomes one definition with the overload signatures that lead up to it. */
  defineFunction(node: Node, kind: DefinitionKind): number {
    this.define(node, node.get("name"), kind, node.field("body"));
    const definition = this.#defined.mergeOverload();
    this.rowOf(node).definition = definition;
    return definition;
  }

  /** Says that the next function of this name continues the definition, as an overload or a setter does. */
  expectOverload(definition: number): void {
    this.#defined.expectOverload(definition);
  }

  /** Records a field, and returns the index that its binding takes as `definition`. */
  defineField(node: Node, name: Node, options: FieldOptions = {}): number {
    return this.#defined.addField(node, name, options);
  }

  /** Declares a type parameter of the scope that `node` opens. */
  typeParameter(node: Node, name: Node, bound: Expression): void {
    const row = this.rowOf(node);
    row.typeParameters = [...(row.typeParameters ?? []), name.text];
    this.bind(name.text, "type", ["variable", name.text, bound], name, {
      scope: this.scopeOf(node),
      after: node.start,
    });
  }
}

function constructFor({ constructs }: Syntax, node: Node): Construct | undefined {
  const entry = entryFor(constructs, node);
  if (!entry) return undefined;
  return (Array.isArray(entry) ? entry : [entry]).find(({ when }) => when?.(node) ?? true);
}

function entryFor<T>(table: Record<string, T>, { type }: Node): T | undefined {
  return Object.hasOwn(table, type) ? table[type] : undefined;
}
