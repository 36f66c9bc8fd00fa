/** Carries cookies and values from the `before` requests into later ones. Only statuses and cookie names are shown. */
import { unescape as percentDecode } from "node:querystring";
import type { DeclaredRequest } from "../declaration.ts";
import { TraceError } from "../errors.ts";
import type { TracePlan } from "../plan.ts";
import type { Redactor } from "../redact.ts";
import { type Exchange, type HttpResponse, outcomeOf } from "../server/exchange.ts";
import { CookieJar } from "./cookies.ts";
import { lookUp, type ResponseReference, referencesIn } from "./references.ts";

interface SentRequest {
  exchange: Exchange;
  cookieNames: string[];
  /** Undefined if the body is not JSON. */
  json?: unknown;
}

export class EarlierRequests {
  readonly #plan: TracePlan;
  readonly #redactor: Redactor;
  readonly #jar = new CookieJar();
  readonly #sent: SentRequest[] = [];

  constructor(plan: TracePlan, redactor: Redactor) {
    this.#plan = plan;
    this.#redactor = redactor;
  }

  get hasSent(): boolean {
    return this.#sent.length > 0;
  }

  /** A line for each `before` request. */
  describe(): string[] {
    return this.#plan.before.map(({ method, path }, index) => {
      const { exchange, cookieNames = [] } = this.#sent[index] ?? {};
      const cookies = cookieNames.length > 0 ? `, set ${cookieNames.join(", ")}` : "";
      return `Before: ${method} ${this.#redactor.data(path)}, ${this.#redactor.values(outcomeOf(exchange) + cookies)}`;
    });
  }

  /** The request as it is sent: with the cookies so far, and a value for each reference. */
  fillIn(request: DeclaredRequest): DeclaredRequest {
    const fill = (text: string): string => {
      let filled = text;
      for (const reference of referencesIn(text))
        filled = filled.replace(reference.text, () => this.#valueOf(reference));
      return filled;
    };
    const headers = Object.fromEntries(Object.entries(request.headers).map(([name, text]) => [name, fill(text)]));
    const cookie = this.#jar.headerFor(request.path, headers.cookie);
    return { ...request, headers: cookie ? { ...headers, cookie } : headers };
  }

  /** Call as the next `before` request is written. Settles once its response has been read. */
  async record(request: DeclaredRequest, exchange: Exchange): Promise<void> {
    const sent: SentRequest = { exchange, cookieNames: [] };
    this.#sent.push(sent);
    try {
      await exchange.done;
    } finally {
      // Half a response can hold a secret too, which the server's output may repeat.
      if (exchange.response) this.#readResponse(sent, request, exchange.response);
    }
  }

  #readResponse(sent: SentRequest, { path }: DeclaredRequest, { headers, head }: HttpResponse): void {
    const redactor = this.#redactor;
    redactor.learnPairs(headers);
    for (const [, header] of headers.filter(([name]) => name.toLowerCase() === "set-cookie")) {
      const cookie = this.#jar.store(header, path);
      if (!cookie) continue;
      sent.cookieNames.push(cookie.name);
      for (const form of formsOf(cookie.value)) redactor.learn(form);
    }
    const body = new TextDecoder().decode(Buffer.concat(head));
    redactor.data(body); // It learns each quoted value that it hides.
    sent.json = parseJson(body);
    // A referenced value is learned now, since the run may end before the request that uses it is sent.
    for (const reference of this.#references.filter(({ index }) => this.#sent[index] === sent)) {
      const found = lookUp(reference, sent.json);
      if ("value" in found) redactor.learn(found.value);
    }
  }

  get #references(): ResponseReference[] {
    const { before, request } = this.#plan;
    return [...before, request].flatMap(({ headers }) => Object.values(headers)).flatMap(referencesIn);
  }

  #valueOf(reference: ResponseReference): string {
    const { json, exchange } = this.#sent[reference.index] ?? {};
    const found = json === undefined ? { problem: "its body is not JSON of at most 64 KiB" } : lookUp(reference, json);
    if ("value" in found) return found.value;
    const reason = `The response was ${exchange?.response?.status}, and ${found.problem}`;
    throw new TraceError("BEFORE_FAILED", `${reference.text} has no value. ${this.#redactor.values(reason)}.`);
  }
}

/** A server holds a cookie decoded, and a signed one (`s:value.signature`) without its signature. */
function formsOf(value: string): string[] {
  const decoded = percentDecode(value.replace(/^"(.*)"$/, "$1"));
  return [value, decoded, decoded.replace(/^(?:s:)?(.+)\.[\w+/=-]{20,}$/, "$1")];
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
