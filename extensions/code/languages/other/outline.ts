/** Facts from another parser's rough outline, for the languages that have no reader. Positions are line numbers. */
import type { DefinitionKind, Expression, ParsedFacts, ScopeRow } from "../../read/facts.ts";
import { compactLine, firstLine, memberChain, Tables, THIS } from "../../read/tables.ts";

export interface Outline {
  definitions: OutlineDefinition[];
  /** `name` is set where one name is taken from the module. */
  imports: { module: string; name: string | null; alias: string | null }[];
  calls: OutlineCall[];
}

interface OutlineDefinition {
  kind: DefinitionKind;
  name: string;
  line: number;
  endLine: number;
  /** The type that a function says it belongs to. */
  owner: string | null;
  bases: string[];
}

interface OutlineCall {
  name: string;
  /** The callee with its receiver, as in the source. */
  written: string;
  receiverType: string | null;
  line: number;
}

const CONSTRUCTORS = ["__init__", "__construct", "constructor", "initialize", "init"];
const THIS_KEYWORDS = ["this", "self", "$this", "static"];
const SUPER_KEYWORDS = ["super", "base", "parent"];
const SEPARATOR = /\??\.|::|->|\\|:/;
const NAMES = /[\p{L}\p{N}_$@]+/gu;
const PAST_ALL_LINES = 1 << 30;

export function factsFromOutline(language: string, outline: Outline, source: string): ParsedFacts {
  const tables = new Tables();
  addDefinitions(tables, outline.definitions, source.split("\n"));
  for (const { module, name, alias } of outline.imports) {
    const specifier = specifierIn(module);
    if (!specifier) continue;
    tables.imported(specifier);
    if (alias) tables.rename(name ?? lastWord(specifier), alias);
  }
  for (const call of outline.calls) tables.calls.push([call.line, call.line, calleeOf(call)]);
  return { ...tables.facts(language), coarse: true };
}

/** The outline may give an import with its keywords and its punctuation, as in `import "a/b";`. */
function specifierIn(written: string): string {
  const lastToken = written.trim().split(/\s+/).at(-1) ?? "";
  return lastToken.replace(/^["'<>;]+|["'<>;]+$/g, "");
}

function addDefinitions(tables: Tables, definitions: OutlineDefinition[], lines: string[]): void {
  const file: ScopeRow = { kind: "module", from: 0, to: PAST_ALL_LINES };
  tables.scopes.push(file);
  const top = { scope: 0, row: file, name: "" };
  const around: (typeof top)[] = [];
  for (const entry of definitions.toSorted(outerFirst)) {
    const { line, endLine } = entry;
    while ((around.at(-1) ?? top).row.to <= endLine) around.pop();
    const holder = around.at(-1) ?? top;
    const scope = tables.scopes.length;
    const definition = tables.definitions.length;
    const isCallable = entry.kind === "function" || entry.kind === "macro";
    const isInType = holder.row.kind === "class";
    const row: ScopeRow = { kind: isCallable ? "function" : "class", from: line, to: endLine + 1, definition };

    const path = entry.kind === "function" ? [entry.name] : entry.name.split(SEPARATOR);
    const name = path.pop() ?? "";
    const outsideOwner = isCallable && !isInType ? entry.owner : null;
    const key = isInType ? `.${name}` : name;
    if (outsideOwner) row.target = memberChain(outsideOwner.split(SEPARATOR));
    else tables.bindings.push([holder.scope, key, "both", ["scope", scope], line, line, definition]);

    const kind = kindOf(entry, isInType ? holder.name : outsideOwner);
    const signature = compactLine(lines[line - 1]?.split("{", 1)[0] ?? "");
    const owner = holder.row.definition ?? -1;
    const doc = commentIn(lines[line - 2] ?? "");
    tables.definitions.push([name, kind, line, line, endLine, owner, signature, doc, outsideOwner || path.join(".")]);
    tables.scopes.push(row);
    tables.extend(row, entry.bases.map(typeName));
    around.push({ scope, row, name });
  }
}

/** A type that fits on one line has the same lines as its method. */
function outerFirst(a: OutlineDefinition, b: OutlineDefinition): number {
  return a.line - b.line || b.endLine - a.endLine || Number(a.kind === "function") - Number(b.kind === "function");
}

function kindOf({ kind, name }: OutlineDefinition, ownerName: string | null): DefinitionKind {
  if (kind !== "function" || !ownerName) return kind;
  return name === ownerName || CONSTRUCTORS.includes(name) ? "constructor" : "method";
}

function commentIn(line: string): string {
  const isComment = /^\s*(\/\/|\/\*|# |--|;)/.test(line);
  return isComment ? firstLine(line.replace(/^\s*[#;-]*/, "")) : "";
}

function lastWord(path: string): string {
  return path.split(SEPARATOR).at(-1) ?? "";
}

/** `List` for `a.List<T>`. */
function typeName(written: string): Expression {
  return written.split(/[<([]/, 1)[0]?.match(NAMES)?.at(-1) ?? null;
}

function calleeOf(call: OutlineCall): Expression {
  const name = lastWord(call.name);
  const beforeName = call.written.slice(0, Math.max(0, call.written.lastIndexOf(name)));
  const receivers = beforeName.split(SEPARATOR).slice(0, -1);
  const receiver = receivers.at(-1);
  if (THIS_KEYWORDS.includes(receiver ?? call.receiverType ?? "")) return [".", THIS, name];
  if (receivers.length === 1 && SUPER_KEYWORDS.includes(receiver ?? "")) return [".", ["super"], name];
  if (call.receiverType) return [".", ["is", typeName(call.receiverType)], name];
  if (receiver === undefined) return name;
  const isPlainName = receiver.match(NAMES)?.[0] === receiver;
  return [".", isPlainName ? receiver : null, name];
}
