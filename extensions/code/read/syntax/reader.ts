/** Turns one file's tree into facts. A language's `Syntax` says what each node means, in terms of these methods. */
import type { BindingKind, BindingRow, Block, DefinitionKind, DefinitionRow, Expression, ScopeRow } from "../facts.ts";
import { firstLine, LITERAL, Tables } from "../tables.ts";
import type { Grammar } from "./grammar.ts";
import { MissingPart, type Node, required } from "./node.ts";
import { SourceText } from "./source-text.ts";
import type { Construct, Syntax } from "./syntax.ts";

/** What is nested deeper is unknown. The linker walks expressions on Pi's own stack. */
const MAX_DEPTH = 200;

export interface BindOptions {
  /** Default: the innermost open scope. */
  scope?: number;
  /** Where the binding takes effect. Default: at the end of the node. */
  after?: number;
  definition?: number | undefined;
  block?: Block | undefined;
}

export class Reader extends Tables {
  readonly grammar: Grammar;
  /** The scopes around the node in hand, outermost first. That node's own scope is not yet among them. */
  readonly open = [0];
  readonly #syntax: Syntax;
  readonly #text: SourceText;
  readonly #scopeIndexes = new Map<Node, number>();
  readonly #callIndexes = new Map<Node, number>();
  /** The definitions around the node in hand. */
  readonly #owners: { end: number; definition: number }[] = [];
  /** The latest definition that the next one of its name continues. */
  #overloaded: number | undefined;
  #depth = 0;
  #inHand: Node | undefined;

  constructor(syntax: Syntax, grammar: Grammar, source: string) {
    super();
    this.grammar = grammar;
    this.#syntax = syntax;
    this.#text = new SourceText(source);
    this.scopes.push({ kind: "module", from: 0, to: source.length + 1 });
  }

  /** Returns the line of the first construct that lacked a part, if any did. */
  read(nodes: Node[]): number | undefined {
    let incompleteLine: number | undefined;
    for (const [node, construct] of this.#numbered(nodes)) {
      while (this.innermost.to <= node.start) this.open.pop();
      this.#depth = 0;
      this.#inHand = node;
      try {
        construct.read(this, node);
      } catch (error) {
        if (!(error instanceof MissingPart)) throw error;
        incompleteLine ??= this.#text.lineAt(node.start);
      }
      if (construct.opens) this.open.push(this.scopeOf(node));
    }
    return incompleteLine;
  }

  /** Calls and scopes get their numbers before anything is read, because an expression refers to those inside it. */
  #numbered(nodes: Node[]): [Node, Construct][] {
    const found: [Node, Construct][] = [];
    for (const node of nodes) {
      const construct = constructFor(this.#syntax, node);
      if (!construct) continue;
      found.push([node, construct]);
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
  override imported(specifier: string): Expression {
    const { start, text } = required(this.#inHand);
    const written = text.includes(specifier) ? specifier : (specifier.match(/\w+/g)?.at(-1) ?? "");
    this.importLines.push([specifier, this.#text.lineAt(start + Math.max(text.lastIndexOf(written), 0))]);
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

  /** A value of the type that a call wants for the argument `node`. Undefined if the node is no argument. */
  expectedArgument(node: Node): Expression | undefined {
    const call = node.parent?.fieldName === "arguments" ? this.#callIndexes.get(node.holder.holder) : undefined;
    return call === undefined ? undefined : ["argument", call, node.holder.parts.indexOf(node)];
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

  /** `value` is evaluated at the start of `node`. */
  bind(name: string, kind: BindingKind, value: Expression, node: Node, options: BindOptions = {}): void {
    const { scope = this.scope, after = node.end, definition = -1, block } = options;
    const row: BindingRow = [scope, name, kind, value, node.start, after, definition];
    if (block) row[7] = block;
    this.bindings.push(row);
  }

  /** `node` as a binding's block, unless it reaches to the end of the scope as that scope's own body does. */
  block(node: Node, extent: { confined: boolean }): Block | undefined {
    const isWholeScope = !node.parent || (node.fieldName === "body" && this.opensScope(node.parent));
    return isWholeScope ? undefined : [node.start, node.end, extent.confined ? 1 : 0];
  }

  /** Records a definition whose signature ends where `body` starts, and returns its index. */
  define(node: Node, name: Node, kind: DefinitionKind, body?: Node, qualifier?: string): number {
    const text = this.#text;
    const first = this.#firstNodeOf(node);
    while ((this.#owners.at(-1)?.end ?? Number.POSITIVE_INFINITY) <= node.start) this.#owners.pop();
    const row: DefinitionRow = [
      name.text.replace(/^["']+|["']+$/g, ""),
      kind,
      text.lineAt(name.start),
      text.lineAt(first.start),
      text.lineAt(node.end - 1),
      this.#owners.at(-1)?.definition ?? -1,
      text.signature(node, body, kind === "variable" && !body),
      firstLine(this.#syntax.documentation?.(body) ?? text.commentsAbove(first)),
    ];
    if (qualifier) row[8] = qualifier;
    const definition = this.definitions.push(row) - 1;
    this.#owners.push({ end: node.end, definition });
    if (this.opensScope(node)) this.rowOf(node).definition = definition;
    return definition;
  }

  /** As `define`, but a function becomes one definition with the overload signatures that lead up to it. */
  defineFunction(node: Node, kind: DefinitionKind): number {
    const definition = this.define(node, node.get("name"), kind, node.field("body"));
    if (this.#overloaded !== definition - 1) return definition;
    const [previousName, , , startLine, , previousOwner, , previousDoc] = required(this.definitions.at(-2));
    const [name, , line, , endLine, owner, signature, doc] = required(this.definitions.at(-1));
    if (name !== previousName || owner !== previousOwner) return definition;
    this.definitions.splice(-2, 2, [name, kind, line, startLine, endLine, owner, signature, doc || previousDoc]);
    required(this.#owners.at(-1)).definition = this.#overloaded;
    this.rowOf(node).definition = this.#overloaded;
    return this.#overloaded;
  }

  /** Says that the next function of this name continues the definition, as an overload or a setter does. */
  expectOverload(definition: number): void {
    this.#overloaded = definition;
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

  /** Where a definition's text starts: at the `export`, the decorators or the attributes before it. */
  #firstNodeOf(node: Node): Node {
    const { wrappers = [], attributes = [] } = this.#syntax;
    let first = node;
    while (first.parent && wrappers.includes(first.parent.type)) first = first.parent;
    for (let before = first.previous; before; before = before.previous) {
      if (attributes.includes(before.type)) first = before;
      else if (before.isNamed) break;
    }
    return first;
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
