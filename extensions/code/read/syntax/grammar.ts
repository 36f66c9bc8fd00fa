/**
 * The one user of tree-sitter. Each tree is copied out of WebAssembly and freed at once: every look at a node in there
 * is a slow call, and nothing collects its garbage.
 */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import * as TreeSitter from "web-tree-sitter";
import { Node, type NodeKind } from "./node.ts";

export interface Tree {
  root: Node;
  /** The named nodes in source order, outer before inner. */
  nodes: Node[];
  /** The first line that the grammar could not read. */
  errorLine: number | undefined;
}

const EXTRA = /comment$|^line_continuation$|^ERROR$/;

/** Less than the buffer into which tree-sitter copies its input. */
const CHUNK_LENGTH = 4096;

let runtime: Promise<void> | undefined;

export class Grammar {
  readonly #language: TreeSitter.Language;
  readonly #parser = new TreeSitter.Parser();
  readonly #kinds = new Map<number, NodeKind>();

  private constructor(language: TreeSitter.Language) {
    this.#language = language;
    this.#parser.setLanguage(language);
  }

  /** `specifier` names a `.wasm` file in one of our dependencies, or is the path of one. */
  static async load(specifier: string): Promise<Grammar> {
    // It throws what it prints, and must not write over Pi's screen.
    runtime ??= TreeSitter.Parser.init({ printErr: () => {} });
    await runtime;
    const file = createRequire(import.meta.url).resolve(specifier);
    return new Grammar(await TreeSitter.Language.load(readFileSync(file)));
  }

  /** Whether the grammar has nodes of this type, which may be a keyword such as `this`. */
  knows(type: string): boolean {
    return [true, false].some((isNamed) => this.#language.idForNodeType(type, isNamed) !== null);
  }

  /** The nodes take their text from `source`, of which `text` is a masked copy with the same positions. */
  parse(text: string, source = text): Tree {
    const tree = this.#parser.parse((index) => chunkOf(text, index));
    if (!tree) throw new Error("tree-sitter gave no tree");
    const cursor = tree.walk();
    try {
      return { ...this.#copy(cursor, source), errorLine: firstErrorLine(tree.rootNode) };
    } finally {
      cursor.delete();
      tree.delete();
    }
  }

  #copy(cursor: TreeSitter.TreeCursor, source: string): Pick<Tree, "root" | "nodes"> {
    const root = this.#nodeAt(cursor, source, undefined);
    const nodes: Node[] = [];
    let node = root;
    for (;;) {
      // Half of all nodes are keywords and punctuation, with nothing inside.
      if (node.isNamed && cursor.gotoFirstChild()) {
        node = this.#nodeAt(cursor, source, node);
      } else {
        while (!cursor.gotoNextSibling()) {
          if (!cursor.gotoParent()) return { root, nodes };
          node = node.holder;
        }
        node = this.#nodeAt(cursor, source, node.parent);
      }
      if (node.isNamed) nodes.push(node);
    }
  }

  #nodeAt(cursor: TreeSitter.TreeCursor, source: string, parent: Node | undefined): Node {
    const fieldName = cursor.currentFieldName ?? undefined;
    return new Node(source, this.#kindAt(cursor), cursor.startIndex, cursor.endIndex, parent, fieldName);
  }

  #kindAt(cursor: TreeSitter.TreeCursor): NodeKind {
    const id = cursor.nodeTypeId;
    let kind = this.#kinds.get(id);
    if (!kind) {
      kind = { type: cursor.nodeType, isNamed: cursor.nodeIsNamed, isExtra: EXTRA.test(cursor.nodeType) };
      this.#kinds.set(id, kind);
    }
    return kind;
  }
}

/** Left to itself, tree-sitter may cut a character such as an emoji in two, and reads the halves as a syntax error. */
function chunkOf(source: string, index: number): string {
  const end = index + CHUNK_LENGTH;
  const endsInsideCharacter = (source.codePointAt(end - 1) ?? 0) > 0xffff;
  return source.slice(index, endsInsideCharacter ? end - 1 : end);
}

function firstErrorLine(root: TreeSitter.Node): number | undefined {
  if (!root.hasError) return undefined;
  let node = root;
  while (!node.isError) {
    const inner = node.children.find((child) => child.hasError);
    if (!inner) break;
    node = inner;
  }
  return node.startPosition.row + 1;
}
