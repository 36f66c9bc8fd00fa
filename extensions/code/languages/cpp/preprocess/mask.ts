/** The text that the grammar is given in place of a source. Every position is kept. */
import type { Token } from "./tokens.ts";

export class Mask {
  /** Runs of code that the grammar does not get, and whose names are still uses. */
  readonly unparsed: Token[][] = [];
  readonly #characters: string[];

  constructor(source: string) {
    this.#characters = source.split("");
  }

  get text(): string {
    return this.#characters.join("");
  }

  blank({ start, end }: Pick<Token, "start" | "end">): void {
    for (let at = start; at < end; at++) {
      if (this.#characters[at] !== "\n") this.#characters[at] = " ";
    }
  }

  /** Hides these tokens from the grammar. Unlike with `blank`, the names among them are still recorded as uses. */
  hide(tokens: Token[]): void {
    for (const token of tokens) this.blank(token);
    this.unparsed.push(tokens);
  }

  /** Like `hide`, where an expression has to stand in their place. */
  replaceByZero(tokens: Token[]): void {
    this.hide(tokens);
    if (tokens[0]) this.put(tokens[0].start, "0");
  }

  /** Leaves only what stands between the brackets of a macro. */
  unwrap(macro: Token, list: Token): void {
    this.noteCall(macro, list);
    this.blank({ start: macro.start, end: list.start + 1 });
    this.put(list.end - 1, " ");
  }

  /** Records the use of a macro, without the names among its arguments. */
  noteCall(macro: Token, list: Token): void {
    const inner = (list.inner ?? []).map((token): Token => ({ ...token, kind: "mark", inner: [] }));
    this.unparsed.push([macro, { ...list, inner }]);
  }

  put(at: number, character: string): void {
    this.#characters[at] = character;
  }

  /** Writes over the first space after a token. False if more code comes before one. */
  putAfter({ end }: Token, character: string): boolean {
    let at = end;
    while (this.#characters[at] === "\n") at++;
    const hasRoom = /\s/.test(this.#characters[at] ?? "");
    if (hasRoom) this.put(at, character);
    return hasRoom;
  }
}
