/**
 * A file as a very small program: its texts, lists, records, functions, classes and calls, without conditions or
 * arithmetic. The facts say what a name refers to. A sketch says what it holds, which is what routes and URLs are made of.
 */

/** In source order, outer before inner. The first is the file itself. */
export type Sketch = Block[];

export interface Block {
  /** The body of a `loop` runs for each item of what it is `over`, which is its one parameter. */
  kind: "module" | "function" | "class" | "loop";
  /** The index of the block around it, or -1. */
  parent: number;
  /** Where it starts. A position only orders things within the file. */
  at: number;
  /** The line of its name, or else its first. */
  line: number;
  endLine: number;
  name?: string;
  parameters?: Parameter[];
  bindings: Assignment[];
  /** In the order in which they run. One that cannot matter is null. */
  calls: (SketchedCall | null)[];
  returns?: Term[];
  over?: Term;
  bases?: Term[];
  /** Decorators that describe it, and are not called with it. They are evaluated in the block around it. */
  annotations?: Term[];
  /** Reading it calls it. */
  isGetter?: true;
  /** Whether one of its own calls or annotations may declare a route, or hand on a router. */
  serves?: true;
}

/** The name `*args` collects the other arguments, and `**options` the other named ones. */
export type Parameter = [name: string, type?: Term, fallback?: Term];

/**
 * As in the facts, a member or an export starts with a dot, and `*` or `.*` takes over all the names of a module. In a
 * constructor, a member is a field of the instance. One in a branch is only sure to hold up to the end of that branch.
 */
export type Assignment = [name: string, value: Term, end: number, branchEnd?: number];

/** The member of a class that holds a function in which the fields of each instance are assigned. */
export const FIELDS = "<fields>";

export interface SketchedCall {
  /** That of the last name in its callee. */
  line: number;
  at: number;
  callee: Term;
  args: Term[];
  named?: RecordEntry[];
  /** Whether it may send an HTTP request. */
  requests?: true;
}

/** The key `...` spreads another record. */
export type RecordEntry = [key: string, value: Term];

/** A string is a name, a number the result of that call of the same block, and null is unknown. */
export type Term =
  | string
  | number
  | null
  | ["text", string]
  | [".", object: Term, member: string]
  | ["[]", object: Term, key: Term]
  /** Texts or lists, one after the other. */
  | ["+", ...Term[]]
  /** The first that is known, as in `setting || "/api"`. */
  | ["or", ...Term[]]
  /** Any one of them, as a condition chooses. */
  | ["either", ...Term[]]
  | ["list", ...Term[]]
  | ["...", spread: Term]
  | ["record", ...RecordEntry[]]
  | ["block", index: number]
  | ["import", specifier: string]
  /** Some value of this type. */
  | ["typed", type: Term]
  /** A call of `super` runs the constructor of the base. */
  | ["this" | "super"];

/** What the facts say of a sketch without unpacking it. */
export interface SketchSummary {
  /** Where it starts in the packed code, and the bytes that it has as JSON. */
  start: number;
  size: number;
  serves: boolean;
  requests: boolean;
}

/** The `c` of `a.b.c`; empty for what has no name. */
export function nameOf(term: Term | undefined): string {
  if (typeof term === "string") return term;
  if (!isTerm(term, ".")) return "";
  const [, , member] = term;
  return member;
}

/** The `a.b` of `a.b.c`. */
export function receiverOf(term: Term): Term | undefined {
  if (!isTerm(term, ".")) return undefined;
  const [, object] = term;
  return object;
}

export function isTerm<Kind extends string>(
  term: Term | undefined,
  ...kinds: Kind[]
): term is Extract<Term, [Kind, ...unknown[]]> {
  return Array.isArray(term) && (kinds as string[]).includes(term[0]);
}

/** The text that is written out in a term, without what its names hold. */
export function writtenText(term: Term | undefined): string {
  if (isTerm(term, "text")) {
    const [, text] = term;
    return text;
  }
  return isTerm(term, "+") ? (term.slice(1) as Term[]).map(writtenText).join("") : "";
}

/** The function or the class that a term is, if it is written there. */
export function blockOf(term: Term | undefined, sketch: Sketch): Block | undefined {
  if (!isTerm(term, "block")) return undefined;
  const [, index] = term;
  return sketch[index];
}

export function callsInBlock({ calls }: Block): SketchedCall[] {
  return calls.filter((call) => call !== null);
}
