/**
 * Reads the variables of a paused frame within fixed bounds. It lists own properties, so it calls no ordinary getter,
 * `toString` or proxy trap, and it asks one question at a time, which the inspector answers fastest.
 */
import type { Protocol } from "devtools-protocol";
import { cut, isSecretKey, REDACTED, type Redactor } from "../redact.ts";
import type { Inspector } from "./inspector.ts";
import { isBoilerplate, isInstance, isOpaque, type Property, summaryOf } from "./noise.ts";

type RemoteObject = Protocol.Runtime.RemoteObject;

const LIMITS = { variables: 30, depth: 3, entries: 12, stringChars: 200, valueChars: 800, objects: 120, ms: 1000 };
/** With more outer variables than this, as in a bundle, only those that the function names are shown. */
const FEW_OUTER = 5;
const ERROR_FRAMES = 5;
/** The inspector has no paging, so a larger collection is cut down inside the server first. */
const LARGE = 200;

const HEAD_OF = `function (count) {
  if (Array.isArray(this)) return this.slice(0, count);
  const head = Object.create(null);
  for (const key of Object.keys(this).slice(0, count)) {
    const descriptor = Object.getOwnPropertyDescriptor(this, key);
    if (!descriptor.get) head[key] = descriptor.value;
  }
  return head;
}`;
const COUNT_KEYS = "function () { return Object.keys(this).length; }";

/** Text that is put together late, when every secret of the frame is known. */
type LazyText = () => string;

/** Which variables from outside a function to show. "named" means those whose names occur in its text. */
export type OuterVariables = "named" | "all, if few";

export interface FrameVariable {
  name: string;
  value: string;
  /** Declared outside the paused function. */
  outer: boolean;
}

export interface FrameVariables {
  shown: FrameVariable[];
  omitted: number;
}

export class ValueReader {
  readonly #inspector: Inspector;
  readonly #redactor: Redactor;
  readonly #stackOf: (text: string) => string[];
  readonly #deadline = performance.now() + LIMITS.ms;
  #objects = 0;

  constructor(inspector: Inspector, redactor: Redactor, stackOf: (text: string) => string[]) {
    this.#inspector = inspector;
    this.#redactor = redactor;
    this.#stackOf = stackOf;
  }

  async read(
    frame: Protocol.Debugger.CallFrame,
    maxChars: number,
    which: OuterVariables,
    namesUsed: Set<string>,
  ): Promise<FrameVariables> {
    const all = await this.#inScope(frame);
    const showsAll = which === "all, if few" && all.filter(({ outer }) => outer).length <= FEW_OUTER;
    const wanted = all.filter(({ name, outer }) => !outer || showsAll || namesUsed.has(name));
    const pending = [];
    for (const variable of wanted.slice(0, LIMITS.variables)) {
      pending.push({ ...variable, toText: await this.#field(variable, variable.outer ? 1 : LIMITS.depth) });
    }
    const shown: FrameVariable[] = [];
    let room = maxChars;
    for (const { name, outer, toText } of pending) {
      const value = cut(toText(), LIMITS.valueChars);
      if (name.length + value.length > room) continue;
      room -= name.length + value.length;
      shown.push({ name, outer, value });
    }
    const candidates = which === "named" ? wanted : all;
    return { shown, omitted: candidates.length - shown.length };
  }

  /** Describes an expression's value. It counts as a secret if one of the expression's `names` is a secret's key. */
  async describe(value: RemoteObject, names: string[]): Promise<string> {
    const toText = await this.#field({ name: names.find(isSecretKey) ?? "", value }, LIMITS.depth);
    return cut(toText(), LIMITS.valueChars);
  }

  async describeThrown(value: RemoteObject, { withStack }: { withStack: boolean }): Promise<string> {
    const isError = value.subtype === "error";
    const toText = await (isError ? this.#error(value, 2, withStack) : this.#value(value, 2));
    return cut(toText(), LIMITS.valueChars);
  }

  /** The innermost variable of each name. A hidden variable's secret is learned too, as it may be shown elsewhere. */
  async #inScope(frame: Protocol.Debugger.CallFrame): Promise<(Property & { outer: boolean })[]> {
    const found = new Map<string, Property & { outer: boolean }>();
    const outermost = frame.scopeChain.findIndex(({ type }) => type === "local" || type === "module");
    for (const [index, { type, object }] of frame.scopeChain.entries()) {
      if (type === "global" || type === "with") continue;
      const outer = index > outermost;
      const properties = await this.#properties(object);
      const inModuleScope = outer || properties.some(({ name }) => name === "__filename");
      for (const property of properties) {
        const isOuterFunction = outer && property.value?.type === "function";
        const isNoise = isOuterFunction || isBoilerplate(property.name, inModuleScope);
        if (property.value?.type === "string") this.#redactor.learnPairs([[property.name, property.value.value]]);
        if (!isNoise && !found.has(property.name)) found.set(property.name, { ...property, outer });
      }
      if (index === outermost && isInstance(frame.this)) found.set("this", { name: "this", value: frame.this, outer });
    }
    return [...found.values()];
  }

  async #field({ name, value, get }: Property, depth: number): Promise<LazyText> {
    if (!value) return () => (get ? "[getter, not called]" : "[not set yet]");
    const harmless = /^(undefined|boolean|function)$/.test(value.type) || value.subtype === "null";
    if (harmless || !isSecretKey(name)) return this.#value(value, depth);
    if (value.type === "string") this.#redactor.learn(value.value);
    return () => REDACTED;
  }

  async #value(remote: RemoteObject, depth: number): Promise<LazyText> {
    const { type, subtype, className = "", description = "" } = remote;
    const unopened: LazyText = () => `[${description}]`;
    if (type === "string") return this.#text(remote.value, JSON.stringify);
    if (type === "function") return () => "[function]";
    if (type === "undefined" || type === "boolean" || subtype === "null") return () => String(remote.value);
    if (subtype === "error") return this.#error(remote, depth, true);
    const canBeOpened = type === "object" && (!subtype || ["array", "map", "set"].includes(subtype));
    if (!canBeOpened) return this.#text(description, String);

    this.#objects++;
    const isOverBudget = this.#objects > LIMITS.objects || performance.now() > this.#deadline;
    if (depth <= 0 || isOverBudget || isOpaque(className)) return unopened;
    const size = await this.#sizeOf(remote);
    if (subtype === "map" || subtype === "set") return size > LARGE ? unopened : this.#collection(remote, size, depth);

    const source = size <= LARGE ? remote : await this.#call(remote, HEAD_OF, LIMITS.entries);
    if (!source) return unopened;
    const all = await this.#properties(source);
    const summary = summaryOf(className, all);
    if (summary) return this.#summary(className, summary, depth);
    const parts: LazyText[] = [];
    for (const property of all.slice(0, LIMITS.entries)) {
      parts.push(await (subtype === "array" ? this.#field(property, depth - 1) : this.#entry(property, depth - 1)));
    }
    const more = Math.max(size, all.length) - parts.length;
    if (subtype === "array") return list("[", parts, more, "]");
    return list(className === "Object" ? "{" : `${className} {`, parts, more, "}");
  }

  /**
   * A collection's description ends in its size, as in `Map(3)`. It is NaN for an object whose keys cannot be counted.
   */
  async #sizeOf(remote: RemoteObject): Promise<number> {
    if (remote.subtype) return Number(/\((\d+)\)$/.exec(remote.description ?? "")?.[1]);
    const count = await this.#call(remote, COUNT_KEYS);
    return Number(count?.value);
  }

  /** Shows an error's message, its own fields such as `code` and `cause`, and where it was made. */
  async #error(remote: RemoteObject, depth: number, withStack: boolean): Promise<LazyText> {
    const { description = "" } = remote;
    const [head = ""] = description.split(/\n\s+at /);
    const message = this.#text(head.replace(/\s+/g, " "), (text) => `[${text}]`);
    if (depth > 0) this.#objects++;
    const showsFields = depth > 0 && this.#objects <= LIMITS.objects;
    const fields = showsFields ? await this.#properties(remote, "cause") : [];
    const parts: LazyText[] = [];
    for (const field of fields.filter(({ name }) => !/^(name|message|stack)$/.test(name)).slice(0, LIMITS.entries)) {
      parts.push(await this.#entry(field, depth - 1));
    }
    const frames = withStack ? this.#stackOf(description).slice(0, ERROR_FRAMES) : [];
    const stack = frames.length > 0 ? ` (stack: ${frames.join(" < ")})` : "";
    return () => message() + stack + (parts.length > 0 ? list(" {", parts, 0, "}")() : "");
  }

  /** A framework's wrapper costs no depth, or `request.raw.body` would be cut off where `body` is not. */
  async #summary(className: string, fields: Property[], depth: number): Promise<LazyText> {
    const parts: LazyText[] = [];
    for (const field of fields) {
      parts.push(await (field.name === "rawHeaders" ? this.#headers(field.value) : this.#entry(field, depth)));
    }
    return list(`${className} {`, parts, 0, "}");
  }

  /** `name: value`. The name is data too: a table of sessions has tokens for keys. */
  async #entry(property: Property, depth: number): Promise<LazyText> {
    const value = await this.#field(property, depth);
    return () => `${cut(this.#redactor.values(property.name), LIMITS.stringChars)}: ${value()}`;
  }

  async #collection({ objectId = "", description }: RemoteObject, size: number, depth: number): Promise<LazyText> {
    const { internalProperties } = await this.#inspector.send("Runtime.getProperties", {
      objectId,
      ownProperties: true,
    });
    const entries = await this.#properties(internalProperties?.find(({ name }) => name === "[[Entries]]")?.value);
    const parts: LazyText[] = [];
    for (const entry of entries.slice(0, LIMITS.entries)) {
      const fields = await this.#properties(entry.value);
      const [key, value] = ["key", "value"].map((name) => fields.find((field) => field.name === name)?.value);
      const left = key && (await this.#value(key, 0));
      const right = await this.#field({ name: String(key?.value), value }, depth - 1);
      parts.push(left ? () => `${left()} => ${right()}` : right);
    }
    return list(`${description} {`, parts, size - parts.length, "}");
  }

  /** `headers` is a getter. `rawHeaders` is data, and lists names and values alternately. */
  async #headers(raw: RemoteObject | undefined): Promise<LazyText> {
    const items = await this.#properties(raw);
    const parts: LazyText[] = [];
    for (let index = 0; index < items.length; index += 2) {
      const name = String(items[index]?.value?.value).toLowerCase();
      parts.push(await this.#entry({ name, value: items[index + 1]?.value }, 0));
    }
    return list("headers: {", parts.slice(0, LIMITS.entries), parts.length - LIMITS.entries, "}");
  }

  #text(text: string, wrap: (text: string) => string): LazyText {
    // Wide enough that a secret which starts in the part shown is still recognised whole.
    const head = text.slice(0, LIMITS.stringChars * 20);
    return () => wrap(cut(this.#redactor.data(head), LIMITS.stringChars));
  }

  /** Lists the enumerable and private properties, and the one named `also`. */
  async #properties(remote: RemoteObject | undefined, also?: string): Promise<Property[]> {
    if (!remote?.objectId) return [];
    const reply = await this.#inspector.send("Runtime.getProperties", {
      objectId: remote.objectId,
      ownProperties: true,
    });
    return [
      ...reply.result.filter(({ enumerable, symbol, name }) => (enumerable || name === also) && !symbol),
      ...(reply.privateProperties ?? []),
    ];
  }

  /** Calls a function on an object. Returns undefined if it would have had a side effect. */
  async #call(
    { objectId }: RemoteObject,
    functionDeclaration: string,
    value?: number,
  ): Promise<RemoteObject | undefined> {
    const options = { objectId, functionDeclaration, arguments: [{ value }], throwOnSideEffect: true, silent: true };
    const { result, exceptionDetails } = await this.#inspector.send("Runtime.callFunctionOn", options);
    return exceptionDetails ? undefined : result;
  }
}

function list(open: string, parts: LazyText[], more: number, close: string): LazyText {
  const rest = more > 0 ? [`… ${more} more`] : [];
  return () => {
    const items = [...parts.map((part) => part()), ...rest];
    return open + items.join(", ") + close;
  };
}
