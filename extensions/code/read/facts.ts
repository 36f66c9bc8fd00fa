/**
 * What a reader tells the linker about one file. Facts depend on that file's text and language alone, so they can be
 * cached by content. Rows are tuples because a large repository has a million of them.
 */
import type { ArgumentShape, ParameterShape } from "./signatures.ts";
import type { SketchSummary } from "./sketch.ts";

export type FileFacts = ParsedFacts | FailedFacts;

export interface FailedFacts {
  language: string;
  /** Why the file could not be parsed. */
  error: string;
}

export interface ParsedFacts {
  language: string;
  /** The first line that the grammar could not read. Facts near it may be missing. */
  syntaxErrorLine?: number;
  /** Set when the language has no reader, so that the facts hold only a rough outline from another parser. */
  coarse?: true;
  /** Absent from a rough outline. */
  lineCount?: number;
  definitions: DefinitionRow[];
  /** Module specifiers, in the language's own spelling. */
  imports: string[];
  /** The files that are read in some language only because this one names them, by their paths from its folder. */
  templates?: [path: string, language: string][];
  /** The package that the file declares itself part of. */
  package?: string;
  /** The `namespace` of each of its scopes that has one. */
  namespaces?: string[];
  /** Names given to something that has another name where it comes from, with the import if it is that of a module's unnamed export. */
  renames: [original: string, alias: string, specifier?: string][];
  /** The names called, each between spaces. One string is far smaller to keep than a list. */
  called: string;
  /** The names of the types that are extended or implemented, written as in `called`. */
  extended: string;
  /** The names that are used in any other way than by a call, written as in `called`. */
  used: string;
  /** The names of its functions that have the trait `extension`, written as in `called`. */
  extensions?: string;
  /** The names of its functions and classes that have the trait `expression`, written as in `called`. */
  namedExpressions?: string;
  /** `Code` and then the `UseRow`s, as `packing.ts` packs them. */
  code: Uint8Array;
  /** The bytes that `Code` has as JSON, which is a measure of the work to link the file. */
  codeSize: number;
  /** Where the uses start in `code`, and the bytes that they have as JSON. */
  usesStart: number;
  usesSize: number;
  /** Set in the languages whose routes are read. The sketch itself is the last part of `code`. */
  sketch?: SketchSummary;
}

export function failedToParse(facts: FileFacts): facts is FailedFacts {
  return "error" in facts;
}

export function isParsed(facts: FileFacts | undefined): facts is ParsedFacts {
  return facts !== undefined && !failedToParse(facts);
}

/** Whether one of the lists of names in `ParsedFacts`, such as `called`, holds this name. */
export function listHasName(list: string | undefined, name: string): boolean {
  return list?.includes(` ${name} `) ?? false;
}

export function usesOrCalls({ used, called }: ParsedFacts, name: string): boolean {
  return listHasName(used, name) || listHasName(called, name);
}

export type DefinitionKind =
  | "function"
  | "method"
  | "constructor"
  | "class"
  | "interface"
  | "struct"
  | "trait"
  | "enum"
  | "type"
  | "module"
  | "macro"
  | "variable"
  | FieldKind;

/**
 * What a type or an object holds besides its methods. A constant outside of any type is a `variable`. A `property` is
 * used as a field is, and the code in its text runs when it is used.
 */
export type FieldKind = "field" | "property" | "enum member";

export function isFieldKind(kind: DefinitionKind): kind is FieldKind {
  return kind === "field" || kind === "property" || kind === "enum member";
}

export type DefinitionRow = [
  name: string,
  kind: DefinitionKind,
  line: number,
  startLine: number,
  endLine: number,
  /** The index of the definition around it, or -1. */
  owner: number,
  signature: string,
  doc: string,
  /** What its name is qualified with besides its owner, such as the receiver of a Go method. */
  qualifier?: string,
];

/** Where a `DefinitionRow` has the fields that are read or written singly. */
export const DEFINITION = { name: 0, owner: 5, signature: 6, qualifier: 8 } as const;

/** A position (`at`, `from`, `to`) only orders things within the file. */
export interface Code {
  /** In source order, outer before inner. The first is the file itself. */
  scopes: ScopeRow[];
  bindings: BindingRow[];
  /** For each of `calls`. */
  passes?: ArgumentShape[];
  /** Where each of the file's `imports` is written. */
  importLines?: ImportRow[];
  calls: CallRow[];
}

export type ImportRow = [specifier: string, line: number, importOptions?: ImportOptions];

/** Without one, an import loads its module when the file itself is loaded. */
export interface ImportOptions {
  /** A `lazy` import runs later, if at all. One for a `type` never runs. */
  timing?: "lazy" | "type";
  /** All that it takes from the module, where what those names are decides what is loaded. */
  names?: string[];
}

export interface ScopeRow {
  /** A `closure` shares `this` with the code around it. An `extension` adds members to its `target`. */
  kind: "module" | "function" | "closure" | "class" | "object" | "alias" | "extension";
  from: number;
  to: number;
  definition?: number;
  /** The full name, with dots, under which a `module` shares its definitions with other files. The global one is "". */
  namespace?: string;
  /** Each parameter's type. */
  parameters?: Expression[];
  /** How many arguments it takes; -1 for no limit. */
  arity?: [least: number, most: number];
  /** What a call must pass. A class has it where its fields are its parameters. */
  takes?: ParameterShape | undefined;
  typeParameters?: string[];
  /** A function's declared result, or what an alias stands for. */
  returns?: Expression;
  /** The type that its first argument has when it returns true. */
  guards?: Expression;
  bases?: Expression[];
  /** What it is a member of, when it is written outside of that. */
  target?: Expression;
  /** The outermost decorator, which may turn a function into an object. */
  decorator?: Expression;
  /** A value of the type that its surroundings expect, which gives a callback's parameters their types. */
  expected?: Expression;
  traits?: Trait[];
}

export type Trait =
  /** Reading it calls it. */
  | "getter"
  /** It has no body. */
  | "signature"
  /** It fills the test parameters of its name. */
  | "fixture"
  /** A method that is called through its type, never through an instance. */
  | "static"
  /** A function that is called as a method of its first parameter. */
  | "extension"
  /** It is written as a value, and so is used where it stands, whatever its name. */
  | "expression"
  /** One part of a type, whose other parts have the same qualified name. */
  | "partial";

/**
 * Gives a name a meaning in a scope. A member or an export starts with a dot. Names that no program can use stand for
 * the rest: `return`, `yield`, `this`, `*` (all names of a module), `.()`, `.new()` and `.[]` (call, construct and index types).
 */
export type BindingRow = [
  scope: number,
  name: string,
  kind: BindingKind,
  value: Expression,
  /** Where `value` is evaluated. */
  at: number,
  /** Where the binding takes effect. */
  after: number,
  /** The index of the definition that it makes, or -1. */
  definition: number,
  /** The block that it stands in, unless that is the whole scope. */
  block?: BlockRange,
];

export const BINDING = { block: 7 } as const;

/** A `confined` binding ends with its block. */
export type BlockRange = [from: number, to: number, confined: 0 | 1];

export const BLOCK = { from: 0, to: 1, confined: 2 } as const;

/** The block of a binding that cannot be seen outside it, as with `let`. */
export function confinedBlock(from: number, to: number): BlockRange {
  return [from, to, 1];
}

/** The block of a binding that outlives it, as an assignment in a branch does. */
export function unconfinedBlock(from: number, to: number): BlockRange {
  return [from, to, 0];
}

/** `both` names a value and a type at once, as a class does. An `alias` does too, for something defined elsewhere. */
export type BindingKind = "value" | "declared" | "narrowed" | "type" | "both" | "alias";

export type CallRow = [line: number, at: number, callee: Expression, ...args: Expression[]];

/**
 * A use of a name that is not a call. `target` is a plain name, or a member access that ends in the name. With
 * `isMethod` it is looked up as a call's would be, past any field of that name.
 */
export type UseRow = [line: number, at: number, kind: UseKind, target: Expression, isMethod?: 1];

/**
 * A `key` names a field in a literal or among a call's arguments: its target is a member of the value that is wanted
 * there, or of the class that is called. An `override` declares a field again that a base may have.
 */
export type UseKind = "read" | "write" | "type" | "import" | "export" | "base" | "key" | "override";

/**
 * Values and types share one small language. A string is a name, a number is the result of the call with that index, and
 * null is unknown. Anything else is a tuple that starts with its operator, which `expression.ts` helps to read.
 */
export type Expression =
  | string
  | number
  | null
  | [".", object: Expression, member: string]
  | ["<>", generic: Expression, ...typeArguments: Expression[]]
  | ["|" | "list" | "tuple", ...Expression[]]
  /** A tuple's type, with the name of each item. */
  | ["labelled", tuple: Expression, ...labels: string[]]
  | ["item", tuple: Expression, index: number]
  /** `is` is a value of the operand's type, `each` an element of it, and `enter` what a `with` block gets from it. */
  | ["[]" | "is" | "typeof" | "new" | "await" | "each" | "enter" | "unwrap", operand: Expression]
  | ["this" | "super" | "static"]
  /** The `tag` of a literal that may tell the members of a union apart. */
  | ["literal", tag?: string]
  /** Those alternatives of `subject` whose member `key` may have one of these tags, or may have another. */
  | ["tagged" | "untagged", subject: Expression, key: string, ...tags: string[]]
  /** `subject`, narrowed by a type guard: that call has returned true for it. */
  | ["guarded", subject: Expression, call: number]
  | ["import", specifier: string]
  | ["scope" | "result", scope: number]
  | ["parameter", scope: number, index: number]
  | ["variable", typeParameter: string, bound: Expression]
  /** `result` is a value of the type that the call is wanted to give. */
  | ["argument", call: number, index: number, result?: Expression];
