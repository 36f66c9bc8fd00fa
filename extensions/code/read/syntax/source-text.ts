/** What a definition's text says: its lines, its signature and the comment above it. */
import { compactLine } from "../tables.ts";
import type { Node } from "./node.ts";

const COMMENT_MARK = /#|\/\/|\/\*/;
/** More than a signature keeps, so the rest of a long initialiser need not be searched. */
const HEAD_LENGTH = 2000;

export class SourceText {
  readonly #text: string;
  readonly #lineStarts = [0];
  readonly #originalLines: number[] | undefined;

  /** `originalLines` are those that the lines of a rewritten text stand for. */
  constructor(text: string, originalLines?: number[]) {
    this.#originalLines = originalLines;
    this.#text = text;
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.#lineStarts.push(at + 1);
  }

  /** Counted from 1. */
  lineAt(offset: number): number {
    const line = this.#ownLineAt(offset);
    return this.#originalLines?.[line - 1] ?? line;
  }

  #ownLineAt(offset: number): number {
    let [low, high] = [1, this.#lineStarts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#lineStarts[middle] ?? 0) <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The node's text up to its body. Rewording a comment in it must not look like a change of signature. */
  signature(node: Node, body: Node | undefined, onlyFirstLine: boolean, start = node.start): string {
    const head = this.#withoutComments(node, body?.start ?? node.end, start);
    return compactLine(onlyFirstLine ? (head.split("\n", 1)[0] ?? "") : head).replace(/[ :;{,]+$/, "");
  }

  /** The comments that end just above the node, each on lines of its own. */
  commentsAbove(node: Node): string {
    let top = node;
    while (top.previous && this.#isCommentAbove(top.previous, top)) top = top.previous;
    return this.#text.slice(top.start, node.start);
  }

  #isCommentAbove(above: Node, node: Node): boolean {
    if (!isComment(above) || this.lineAt(above.end) < this.lineAt(node.start) - 1) return false;
    const lineStart = this.#lineStarts[this.#ownLineAt(above.start) - 1];
    return /^[ \t]*$/.test(this.#text.slice(lineStart, above.start));
  }

  #withoutComments(node: Node, end: number, start = node.start): string {
    const written = this.#text.slice(start, end);
    if (!COMMENT_MARK.test(written.slice(0, HEAD_LENGTH))) return written;
    let kept = "";
    let position = start;
    for (const child of node.children) {
      if (child.start < start) continue;
      if (child.start >= end || child.start > start + HEAD_LENGTH) break;
      kept += this.#text.slice(position, child.start);
      if (!isComment(child)) kept += this.#withoutComments(child, Math.min(child.end, end));
      position = child.end;
    }
    return kept + this.#text.slice(position, end);
  }
}

function isComment(node: Node): boolean {
  return node.type.endsWith("comment");
}
