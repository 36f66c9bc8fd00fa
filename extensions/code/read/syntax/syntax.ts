/** How a language tells the shared `Reader` what its nodes mean. Each language's `reader.ts` exports one as `syntax`. */
import type { Expression, ScopeRow, UseKind } from "../facts.ts";
import type { ArgumentShape, ParameterShape } from "../signatures.ts";
import type { Grammar, Tree } from "./grammar.ts";
import type { Node } from "./node.ts";
import type { Reader } from "./reader.ts";
import type { SketchSyntax } from "./sketcher.ts";

export interface Syntax {
  /** The nodes that define, bind, import or call something, by type. Of a list, the first that applies counts. */
  constructs: Record<string, Construct | Construct[]>;
  /** The nodes that stand for a value or a type, by type. */
  expressions: Record<string, Translation>;
  /** What a node that opens a scope takes, if it can be called, and what a call passes. */
  signatures: { takes(node: Node): ParameterShape | undefined; passes(call: Node): ArgumentShape };
  /**
   * The nodes whose expression is a name or a member access, by type, with how each uses it; undefined where it is no use.
   * What is called, the name in a definition and a local variable are left out without being asked for.
   */
  uses?: Record<string, (node: Node) => UseKind | undefined>;
  /** For the languages whose routes and requests are read. */
  sketch?: SketchSyntax;
  /** Nodes that wrap a definition and belong to its text. */
  wrappers?: string[];
  /** Nodes that precede a definition and belong to its text. */
  attributes?: string[];
  /** The text that documents a definition with this body. Default: the comments just above the definition. */
  documentation?(body: Node | undefined): string;
  /** The code of a file that also holds something else. Every line keeps its number. */
  extract?(source: string): string;
  /** Like `extract`, where parts have to be written anew in the grammar's language, as templates do. Undefined if none do. */
  rewrite?(source: string, grammar: Grammar): Rewritten | undefined;
  /** The source without valid syntax that the grammar is known to stumble over. Every position is kept. */
  simplify?(source: string): string;
  /** Takes the place of `Grammar.parse`, where the grammar cannot read a source as it is written. */
  parse?(grammar: Grammar, source: string): Tree;
}

export interface Rewritten {
  code: string;
  /** For each line of the code, the line of the source that it stands for. */
  lines: number[];
}

export interface Construct {
  /** Which nodes of the type it is for. Default: all. */
  when?(node: Node): boolean;
  opens?: ScopeRow["kind"];
  /** Its `read` then has to use `Reader.call`. */
  isCall?: true;
  /** Called in source order, for outer nodes before inner ones. */
  read(reader: Reader, node: Node): void;
}

export type Translation = (reader: Reader, node: Node) => Expression;

/** State of a language's own, which is made once for each file. */
export function perFile<T>(make: () => T): (reader: Reader) => T {
  const states = new WeakMap<Reader, T>();
  return (reader) => {
    const state = states.get(reader) ?? make();
    states.set(reader, state);
    return state;
  };
}
