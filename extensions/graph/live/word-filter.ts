/** A Bloom filter of a text's words. It spares reading the files that cannot hold a word, which is nearly all of them. */

/** Gives about fifteen bits to each distinct word of source code, and so one false match in sixty files. */
const TEXT_BYTES_PER_BYTE = 16;
const MIN_BYTES = 32;

/** Other letters count as gaps, in the word as in the text, so the filter needs no decoding. */
const IS_LETTER = Uint8Array.from({ length: 256 }, (_, byte) => Number(/[\w$]/.test(String.fromCharCode(byte))));

const BACKSLASH = 0x5c;

/** Calls `visit` with the FNV-1a hash of each run of letters. After a backslash, the first may belong to an escape. */
function eachWord(text: Uint8Array, visit: (hash: number) => void): void {
  for (let at = 0; at < text.length; at++) {
    if (!IS_LETTER[text[at] as number]) continue;
    const start = at;
    let hash = 0x811c9dc5 | 0;
    for (; at < text.length && IS_LETTER[text[at] as number]; at++) {
      hash = Math.imul(hash ^ (text[at] as number), 0x01000193);
    }
    visit(hash >>> 2);
    if (start > 0 && text[start - 1] === BACKSLASH) at = start;
  }
}

/** What to ask a filter for. */
export function hashesOf(word: string): number[] {
  const hashes: number[] = [];
  eachWord(Buffer.from(word), (hash) => hashes.push(hash));
  return hashes;
}

/** Two bits of one byte. The rest of the hash picks the byte. */
const bitsOf = (hash: number): number => (1 << (hash >>> 27)) | (1 << ((hash >>> 24) & 7));

export class WordFilter {
  readonly #bytes: Uint8Array;

  constructor(text: Uint8Array) {
    const bytes = new Uint8Array(MIN_BYTES + Math.ceil(text.length / TEXT_BYTES_PER_BYTE));
    eachWord(text, (hash) => {
      const at = hash % bytes.length;
      bytes[at] = (bytes[at] as number) | bitsOf(hash);
    });
    this.#bytes = bytes;
  }

  /** False only if the text does not hold the word whole. */
  mayHold(hashes: readonly number[]): boolean {
    return hashes.every((hash) => ((this.#bytes[hash % this.#bytes.length] as number) & bitsOf(hash)) === bitsOf(hash));
  }
}
