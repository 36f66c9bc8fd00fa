/**
 * Nodes for what the grammar is not given: the directives, and the names in macros' bodies and in other masked code.
 * They have the types that the grammar keeps for the preprocessor.
 */
import { Node } from "../../../read/syntax/node.ts";
import { afterAngles, commaSeparated, type Directive, nested, type Token } from "./tokens.ts";
import { isName, OPERATORS } from "./words.ts";

type TokenRange = Pick<Token, "start" | "end">;

const JOINER = /^(?:::|\.|->)$/;
/** The most tokens of `a.b.c` that are followed back from its last name. */
const MAX_PATH = 16;

export class ExtraNodes {
  readonly all: Node[] = [];
  readonly #source: string;
  readonly root: Node;

  constructor(source: string) {
    this.#source = source;
    this.root = this.#make("translation_unit", { start: 0, end: source.length }, undefined);
  }

  addDirective(directive: Directive): void {
    const { name, tokens } = directive;
    const [first] = tokens;
    if (!first) return;
    const whole = { start: directive.start, end: tokens.at(-1)?.end ?? first.end };
    if (name === "define") this.#addMacro(directive, whole);
    else if (/^(?:include|import)/.test(name)) this.#add("preproc_include", { start: first.start, end: whole.end });
    else if (/^(?:if|elif|undef)/.test(name)) this.addNames(nested(tokens));
  }

  /** A `preproc_arg` for each name with the path that leads to it, inside a `preproc_call` if it is called. */
  addNames(outermost: Token[]): void {
    const pending = [outermost];
    for (const tokens of pending) {
      for (const [at, token] of tokens.entries()) {
        if (token.inner) pending.push(token.inner);
        const isPasted = tokens[at - 1]?.text.startsWith("#") || tokens[at + 1]?.text === "##";
        if (isName(token) && !isPasted) this.#addName(tokens, at);
      }
    }
  }

  #addName(tokens: Token[], at: number): void {
    let from = at;
    while (at - from < MAX_PATH && JOINER.test(tokens[from - 1]?.text ?? "")) {
      from -= tokens[from - 2]?.kind === "word" && !OPERATORS.has(tokens[from - 2]?.text ?? "") ? 2 : 1;
      if (tokens[from]?.kind !== "word") break;
    }
    const path = { start: (tokens[from] as Token).start, end: (tokens[at] as Token).end };
    const list = tokens[afterAngles(tokens, at + 1)];
    if (list?.text !== "(") {
      this.#add("preproc_arg", path);
      return;
    }
    const before = tokens[from - 1];
    const isDeclared = before?.kind === "word" && !tokens[from]?.startsLine && !OPERATORS.has(before.text);
    if (isDeclared) return;
    const call = this.#add("preproc_call", path);
    this.#make("preproc_arg", path, call, "function");
    for (const _ of commaSeparated(list)) this.#make("preproc_arg", list, call, "argument");
  }

  #addMacro({ tokens, comments }: Directive, whole: TokenRange): void {
    const [name, ...rest] = nested(tokens) as [Token, ...Token[]];
    const list = rest[0]?.text === "(" && rest[0].start === name.end ? rest.shift() : undefined;
    const holder = this.#make("declaration_list", whole, undefined);
    for (const comment of comments) this.#make("comment", comment, holder);
    const macro = this.#add(list ? "preproc_function_def" : "preproc_def", whole, holder);
    this.#make("#define", { start: whole.start, end: name.start }, macro);
    this.#make("identifier", name, macro, "name");
    for (const token of list?.inner ?? []) {
      if (token.text !== ",") this.#make("identifier", token, macro, "parameter");
    }
    if (list) this.#make("preproc_arg", { start: list.end, end: whole.end }, macro, "body");
    this.addNames(rest);
  }

  #add(type: string, span: TokenRange, parent = this.root): Node {
    const node = this.#make(type, span, parent);
    this.all.push(node);
    return node;
  }

  #make(type: string, { start, end }: TokenRange, parent: Node | undefined, field?: string): Node {
    return new Node(this.#source, { type, isNamed: true, isExtra: type === "comment" }, start, end, parent, field);
  }
}
