/** A script's text as V8 has it. Coverage and the parser count in offsets, and the debugger in lines and columns. */
import type { Position } from "./source-map.ts";

const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/g;

export interface ScriptRange {
  start: number;
  end: number;
}

export class ScriptText {
  readonly whole: string;
  readonly #lineStarts: number[];

  constructor(whole: string) {
    this.whole = whole;
    this.#lineStarts = [0, ...[...whole.matchAll(LINE_BREAK)].map(({ index, 0: found }) => index + found.length)];
  }

  offsetOf({ lineNumber, columnNumber = 0 }: Position): number {
    return (this.#lineStarts[lineNumber] ?? this.whole.length) + columnNumber;
  }

  positionOf(offset: number): Position {
    let [low, high] = [0, this.#lineStarts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.#lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { lineNumber: low, columnNumber: offset - (this.#lineStarts[low] ?? 0) };
  }

  slice({ start, end }: ScriptRange): string {
    return this.whole.slice(start, end);
  }
}
