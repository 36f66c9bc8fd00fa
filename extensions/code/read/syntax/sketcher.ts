/** Turns one file's tree into a sketch. A language's `SketchSyntax` says what each node means, in terms of these methods. */
import type { Block, Entry, Sketch, SketchedCall, Term } from "../sketch.ts";
import { MissingPart, type Node, required } from "./node.ts";
import { SourceText } from "./source-text.ts";

/** What is nested deeper is unknown. */
const MAX_DEPTH = 200;
/** A longer text is no path and no URL. */
const MAX_TEXT = 300;

export interface SketchSyntax {
  /** By node type, for statements too. Any other node is unknown, and its parts are read for their calls. */
  terms: Record<string, (sketcher: Sketcher, node: Node) => Term | undefined>;
  /** Whether a call may declare a route or hand on a router. Only blocks that have such a call are ever started. */
  mayServe(call: SketchedCall, node: Node): boolean;
  /** Whether it may send a request. Only such calls are looked at for URLs. */
  mayRequest?(call: SketchedCall): boolean;
}

export function sketchOf(syntax: SketchSyntax, root: Node, source: string, lines?: number[]): Sketch {
  const sketcher = new Sketcher(syntax, new SourceText(source, lines));
  sketcher.open("module", root, undefined, () => sketcher.all(root.parts));
  return sketcher.blocks;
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

  /** Prose is unknown, which keeps sketches small. */
  text(text: string): Term {
    const isProse = /\n|\S \S+ \S/.test(text);
    return isProse || text.length > MAX_TEXT ? null : ["text", text];
  }

  /** What `fill` reads belongs to the new block, which is returned as a value. */
  open(kind: Block["kind"], node: Node, name: Node | undefined, fill: (block: Block) => void): Term {
    const [parent, index] = [this.#current, this.blocks.length];
    const [line, endLine] = [this.#text.lineAt((name ?? node).start), this.#text.lineAt(node.end)];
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
    this.block.bindings.push([name, value, node.end]);
  }

  /** A return from within a loop is left out, since its term belongs to the loop's block. */
  returns(value: Term): void {
    const { block } = this;
    if (block.kind !== "function") return;
    block.returns ??= [];
    block.returns.push(value);
  }

  /** The call is reported at the last character of `name`. */
  call(node: Node, name: Node, callee: Term, args: Term[], named: Entry[] = []): Term {
    const { block } = this;
    const call: SketchedCall = { line: this.#text.lineAt(name.end), at: name.end - 1, callee, args };
    if (named.length > 0) call.named = named;
    if (this.#syntax.mayRequest?.(call)) call.requests = true;
    if (!block.serves && this.#syntax.mayServe(call, node)) block.serves = true;
    return block.calls.push(call) - 1;
  }
}
