/** Keeps secrets out of what the model and the user see: by the key they are under, and by their value. */

export const REDACTED = "[redacted]";

const SECRET_KEY =
  /passw(or)?d|passphrase|secret|token(?!s|iz)|authorization|cookie|credential|signature|(api|access|private|signing|encryption|master)_?key|session_?id|card_?number|(^|_)(pass|pwd|auth|jwt|otp|pin|cvv|cvc|ssn|sid|dsn)$/;

const SECRET_SHAPES = [
  /-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]*(-----END [A-Z ]*-----)?/g,
  /(?<=\b(Bearer|Basic) )(?=[\w.~+/-]*[\dA-Z=])[\w.~+/=-]{8,}/g,
  /\beyJ[\w-]{5,}\.[\w-]{5,}\.[\w-]*/g,
  /\b([sr]k_(live|test)_|sk-|gh[opsur]_|github_pat_|glpat-|xox[abprs]-|npm_|AIza)[\w-]{16,}/g,
  /\b(AKIA|ASIA)[A-Z\d]{16}\b/g,
  /(?<=:\/\/[^\s/:@]{0,100}:)[^\s/@]{1,200}(?=@)/g,
];

/** The key of a pair, in JSON, a query string, a header or a log line. */
const KEY_OF_PAIR = /(?<![\w-])([\w-]{1,64})\\?["']?[ \t]*[:=][ \t]*/g;
const VALUE_OF_PAIR = /\\"[^"]*"?|"(\\.|[^"\\])*"?|'[^']*'?|\[[^\]]*\]?|\{[^}]*\}?|((Bearer|Basic) )?[^\s&,;"'}]+/y;

/** Replacing anything shorter wherever it occurs would hide ordinary words and numbers. */
const SHORTEST_KNOWN = 6;

export function isSecretKey(key: string): boolean {
  // The shell's PWD is a folder, and hiding its value would hide the start of every path.
  if (key === "PWD") return false;
  return SECRET_KEY.test(key.replace(/(?<=[a-z])(?=[A-Z])|-/g, "_").toLowerCase());
}

/** Remembers each value that it has seen under a secret key, and hides it under any other name too. */
export class Redactor {
  readonly #known = new Set<string>();

  learn(secret: string): void {
    // "Bearer abc" and "sid=abc; theme=dark" also travel in pieces.
    const pieces = [
      ...secret.matchAll(
        /(?:^(?:Bearer|Basic) |(?:^|; )(?!(?:Path|Domain|Expires|Max-Age|SameSite)=)[\w.-]+=)([^\s;]+)/gi,
      ),
    ].map(([, piece = ""]) => piece);
    for (const each of [secret, JSON.stringify(secret).slice(1, -1), ...pieces]) {
      if (each.length >= SHORTEST_KNOWN) this.#known.add(each);
    }
  }

  learnFrom(entries: Record<string, string | undefined>): void {
    for (const [key, value] of Object.entries(entries)) if (value && isSecretKey(key)) this.learn(value);
  }

  /** By value alone: for source code, where `password: input.password` is no secret. */
  values(text: string): string {
    const longestFirst = [...this.#known].sort((a, b) => b.length - a.length);
    return [...longestFirst, ...SECRET_SHAPES].reduce<string>(
      (rest, secret) => rest.replaceAll(secret, REDACTED),
      text,
    );
  }

  /** By key and by value: for data. Redact before cutting, or the start of a secret survives. */
  data(text: string): string {
    let result = "";
    let done = 0;
    for (const { 0: lead, 1: key = "", index } of text.matchAll(KEY_OF_PAIR)) {
      if (index < done || !isSecretKey(key)) continue;
      VALUE_OF_PAIR.lastIndex = index + lead.length;
      const [value] = VALUE_OF_PAIR.exec(text) ?? [];
      if (!value) continue;
      const [quote] = /^\\?["']/.exec(value) ?? [""];
      if (quote) this.learn(value.slice(quote.length, -quote.length));
      result += `${text.slice(done, index + lead.length)}${quote}${REDACTED}${quote}`;
      done = index + lead.length + value.length;
    }
    return this.values(result + text.slice(done));
  }
}

/** Cuts `text` to `limit` characters, and says so. */
export function cut(text: string, limit: number): string {
  return text.length > limit ? `${text.slice(0, limit).toWellFormed()}… (cut)` : text;
}
