/** Keeps secrets out of what the model and the user see: by the key they are under, and by their value. */
import { truncate } from "../text.ts";
import type { DeclaredRequest } from "./declaration.ts";

export const REDACTED = "[redacted]";
const CUT = "… (cut)";

const SECRET_KEY =
  /passw(or)?d|passphrase|secret|token(?!s|iz)|authorization|cookie|credential|signature|(api|access|private|signing|encryption|master)_?key|session_?id|card_?number|(^|_)(pass|pwd|auth|jwt|otp|pin|cvv|cvc|ssn|sid|dsn)$/;

/** Matches a key that describes a secret without holding one, such as `tokenCount`. */
const ABOUT_A_SECRET =
  /^access_control_allow_credentials$|^(is|has)_(password|token)$|_(count|length|size|limit|usage|type|ttl|age|expiry|expires(_in|_at)?|\w+ed_at|enabled|required)$/;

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

/** A part of a secret that also travels alone, as in "Bearer abc" and "sid=abc; theme=dark". */
const PIECE_OF_SECRET =
  /(?:^(?:Bearer|Basic) |(?:^|; )(?!(?:Path|Domain|Expires|Max-Age|SameSite)=)[\w.-]+=)([^\s;]+)/gi;

/** Replacing anything shorter wherever it occurs would hide ordinary words and numbers. */
const SHORTEST_KNOWN = 6;

export function isSecretKey(key: string): boolean {
  // The shell's PWD is a folder, and hiding its value would hide the start of every path.
  if (key === "PWD") return false;
  const words = key.replace(/(?<=[a-z])(?=[A-Z])|[-#]/g, "_").toLowerCase();
  return SECRET_KEY.test(words) && !ABOUT_A_SECRET.test(words);
}

/** Remembers each value that it has seen under a secret key, and hides it under any other name too. */
export class Redactor {
  readonly #known = new Set<string>();

  learn(secret: string): void {
    const pieces = [...secret.matchAll(PIECE_OF_SECRET)].map(([, piece = ""]) => piece);
    for (const each of [secret, JSON.stringify(secret).slice(1, -1), ...pieces]) {
      if (each.length >= SHORTEST_KNOWN) this.#known.add(each);
    }
  }

  learnPairs(pairs: Iterable<[key: string, value: string]>): void {
    for (const [key, value] of pairs) if (isSecretKey(key)) this.learn(value);
  }

  /** In code, `SORT_KEY` is as likely as `APP_KEY`. In the environment, a key is nearly always a secret. */
  learnEnvironment(env: NodeJS.ProcessEnv): void {
    for (const [name, value = ""] of Object.entries(env))
      if (isSecretKey(name) || name.endsWith("_KEY")) this.learn(value);
  }

  /** A query and a form are learned decoded, which is how the server's variables will hold them. */
  learnRequest({ path, headers, body = "" }: Omit<DeclaredRequest, "method">): void {
    this.learnPairs(Object.entries(headers));
    this.learnPairs(new URLSearchParams(path.replace(/^[^?]*/, "")));
    if (/^[\w%[\].-]+=/.test(body)) this.learnPairs(new URLSearchParams(body));
    else this.data(body); // It learns each quoted value that it hides.
  }

  /** Redacts by value alone. Use it for source code, where `password: input.password` is no secret. */
  values(text: string): string {
    const longestFirst = [...this.#known].sort((a, b) => b.length - a.length);
    let result = text;
    for (const secret of longestFirst) result = hideStart(result.replaceAll(secret, REDACTED), secret);
    for (const shape of SECRET_SHAPES) result = result.replaceAll(shape, REDACTED);
    return result;
  }

  /** Redacts by key and by value. Use it for data. Redact before cutting, or the start of a secret survives. */
  data(text: string): string {
    let result = "";
    let done = 0;
    for (const { 0: lead, 1: key = "", index } of text.matchAll(KEY_OF_PAIR)) {
      if (index < done || !isSecretKey(key)) continue;
      VALUE_OF_PAIR.lastIndex = index + lead.length;
      const [value] = VALUE_OF_PAIR.exec(text) ?? [];
      if (!value || /^(true|false|null)$/.test(value)) continue;
      const [quote] = /^\\?["']/.exec(value) ?? [""];
      if (quote) this.learn(value.slice(quote.length, -quote.length));
      result += `${text.slice(done, index + lead.length)}${quote}${REDACTED}${quote}`;
      done = index + lead.length + value.length;
    }
    return this.values(result + text.slice(done));
  }
}

/** A value can be cut at a stop, and turn out to be a secret only when the response comes. */
function hideStart(text: string, secret: string): string {
  const head = secret.slice(0, SHORTEST_KNOWN);
  for (let start = text.indexOf(head); start >= 0; start = text.indexOf(head, start + 1)) {
    const end = text.indexOf(CUT, start + head.length);
    if (end < 0) break;
    if (secret.startsWith(text.slice(start, end)))
      return text.slice(0, start) + REDACTED + hideStart(text.slice(end), secret);
  }
  return text;
}

/** Truncates with the mark that `hideStart` looks for. */
export function cut(text: string, limit: number): string {
  return truncate(text, limit, CUT);
}
