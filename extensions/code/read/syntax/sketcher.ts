/** Turns one file's tree into a sketch. A language's `SketchSyntax` says what each node means, in terms of these methods. */

import type { Block, RecordEntry, Sketch, SketchedCall, Term } from "../sketch.ts";
import { MissingPart, type Node, required } from "./node.ts";
import { pruneSketch } from "./pruning.ts";
import { SourceText } from "./source-text.ts";

/** What is nested deeper is unknown. */
const MAX_DEPTH = 200;
/** A longer text is no path and no URL. */
const MAX_TEXT = 300;

/** A function that gives a prefix or a setting is no longer than this. */
const MAX_GETTER = 300;

export interface SketchSyntax {
  /** By node type, for statements too. Any other node is unknown, and its parts are read for their calls. */
  terms: Record<string, (sketcher: Sketcher, node: Node) => Term | undefined>;
  /** Found in the text of any code that may serve, request or make a URL. A body without it need not be read. */
  hint?: RegExp;
  /** Whether a call may declare a route or hand on a router. Only blocks that have such a call are ever started. */
  mayServe(call: SketchedCall, node: Node): boolean;
  /** Whether it may send a request. Only such calls are looked at for URLs. */
  mayRequest?(call: SketchedCall): boolean;
}

export function sketchOf(syntax: SketchSyntax, root: Node, source: string, lines?: number[]): Sketch {
  const sketcher = new Sketcher(syntax, new SourceText(source, lines));
  sketcher.open("module", root, undefined, () => sketcher.all(root.parts));
  return pruneSketch(sketcher.blocks);
}

export class Sketcher {
  readonly blocks: Block[] = [];
  readonly #syntax: SketchSyntax;
  readonly #text: SourceText;
  #current = -1;
  #depth = 0;

  constructor(syntax: SketchSyntax, text: SourceText) {
    this.#syntax = syntax;
    this.#text = text;
  }

  /** The innermost open block. */
  get block(): Block {
    return required(this.blocks[this.#current]);
  }

  term(node: Node | undefined): Term {
    if (!node || this.#depth > MAX_DEPTH) return null;
    const { terms } = this.#syntax;
    this.#depth++;
    try {
      if (Object.hasOwn(terms, node.type)) return terms[node.type]?.(this, node) ?? null;
      for (const child of node.children) if (child.isNamed) this.term(child);
      return null;
    } catch (error) {
      if (error instanceof MissingPart) return null;
      throw error;
    } finally {
      this.#depth--;
    }
  }

  /** The term of a field. */
  of(node: Node, field: string): Term {
    return this.term(node.field(field));
  }

  all(nodes: Node[]): Term[] {
    return nodes.map((node) => this.term(node));
  }

  /** A function's body, unless its text shows that it cannot matter. Most cannot, and reading them would slow each parse. */
  body(node: Node): Term {
    const { text } = node;
    const isBrief = text.length <= MAX_GETTER || /settings|config/i.test(this.block.name ?? "");
    const mayBeGetter = isBrief && /return|yield/.test(text);
    return mayBeGetter || (this.#syntax.hint?.test(text) ?? true) ? this.term(node) : null;
  }

  /** Prose is unknown, which keeps sketches small. */
  text(text: string): Term {
    const isProse = /\n|\S \S+ \S/.test(text);
    return isProse || text.length > MAX_TEXT ? null : ["text", text];
  }

  /** What `fill` reads belongs to the new block, which is returned as a value. */
  open(kind: Block["kind"], node: Node, name: Node | undefined, fill: (block: Block) => void): Term {
    const [parent, index] = [this.#current, this.blocks.length];
    const line = this.#text.lineAt((name ?? node).start);
    const endLine = this.#text.lineAt(node.end);
    const block: Block = { kind, parent, at: node.start, line, endLine, bindings: [], calls: [] };
    if (name) block.name = name.text;
    this.blocks.push(block);
    this.#current = index;
    try {
      fill(block);
    } finally {
      this.#current = parent;
    }
    return ["block", index];
  }

  /** It takes effect at the end of `node`. */
  bind(name: string, value: Term, node: Node): void {
    const branch = branchAround(node, this.block);
    this.block.bindings.push(branch ? [name, value, node.end, branch.end] : [name, value, node.end]);
  }

  /** A return from within a loop is left out, since its term belongs to the loop's block. */
  returns(value: Term): void {
    const { block } = this;
    if (block.kind !== "function") return;
    block.returns ??= [];
    block.returns.push(value);
  }

  /** The call is reported at the last character of `name`. */
  call(node: Node, name: Node, callee: Term, args: Term[], named: RecordEntry[] = []): Term {
    const { block } = this;
    const call: SketchedCall = { line: this.#text.lineAt(name.end), at: name.end - 1, callee, args };
    if (named.length > 0) call.named = named;
    if (this.#syntax.mayRequest?.(call)) call.requests = true;
    if (!block.serves && this.#syntax.mayServe(call, node)) block.serves = true;
    return block.calls.push(call) - 1;
  }
}

/** The innermost part of an `if` that holds a node, within its block. */
function branchAround(node: Node, block: Block): Node | undefined {
  for (let inner = node; inner.parent && inner.parent.start >= block.at; inner = inner.parent) {
    if (inner.parent.is("if_statement")) return inner;
  }
  return undefined;
}
