/** One file's facts as objects. Its code is unpacked only when something in it is first linked. */
import type { ParsedFacts, UseRow } from "../read/facts.ts";
import { unpackUses } from "../read/packing.ts";
import { type Call, referencedName, type Scope, UnpackedCode } from "./code.ts";
import type { Memo } from "./memo.ts";
import { type Definition, enclosesCode } from "./model.ts";
import type { Rules } from "./rules.ts";
import type { Unpacked } from "./unpacked.ts";

export class SourceFile {
  readonly path: string;
  readonly facts: ParsedFacts;
  readonly rules: Rules;
  readonly #unpacked: Unpacked;
  #definitions: Definition[] | undefined;
  #code: UnpackedCode | undefined;
  /** For each line, one more than the index of its innermost definition. */
  #lines: Uint32Array | undefined;

  constructor(path: string, facts: ParsedFacts, rules: Rules, unpacked: Unpacked) {
    this.#unpacked = unpacked;
    this.path = path;
    this.facts = facts;
    this.rules = rules;
  }

  /** What it costs to link this file, in bytes of its facts. */
  get size(): number {
    return this.facts.codeSize;
  }

  get definitions(): Definition[] {
    this.#definitions ??= definitionsOf(this.path, this.facts);
    return this.#definitions;
  }

  /** What was worked out for its own calls, bindings and scopes. */
  get inferred(): Memo {
    return this.#open().inferred;
  }

  /** Whether what was inferred for another file may hold on to its scopes. */
  get isShared(): boolean {
    return this.#code?.isShared ?? false;
  }

  /** Its scopes for inference that starts in another file, which marks it as shared. The first is its top level. */
  get sharedScopes(): [Scope, ...Scope[]] {
    this.#open().isShared = true;
    return this.ownScopes;
  }

  /** Its scopes, for inference that starts in this file only. */
  get ownScopes(): [Scope, ...Scope[]] {
    return this.#open().scopes as [Scope, ...Scope[]];
  }

  get calls(): Call[] {
    return this.#open().calls;
  }

  /** Its uses other than calls, by name. */
  get uses(): ReadonlyMap<string, UseRow[]> {
    const code = this.#open();
    if (!code.uses) {
      code.uses = Map.groupBy(unpackUses(this.facts), ([, , , target]) => referencedName(target));
      this.#unpacked.add(this, this.facts.usesSize);
    }
    return code.uses;
  }

  scope(index: number): Scope {
    return this.ownScopes[index] as Scope;
  }

  /** The innermost scope around a position. */
  scopeAt(at: number): Scope {
    let low = 0;
    let high = this.ownScopes.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.scope(middle).row.from <= at) low = middle;
      else high = middle - 1;
    }
    let scope = this.scope(low);
    while (scope.parent && scope.row.to <= at) scope = scope.parent;
    return scope;
  }

  /** The last scope of a definition, which for overloads is the one with the body. */
  scopeOf(definition: Definition): Scope | undefined {
    return this.#open().scopeOf(definition);
  }

  definitionAt(line: number): Definition | undefined {
    this.#lines ??= lineTable(this.definitions);
    const entry = this.#lines[line];
    return entry ? this.definitions[entry - 1] : undefined;
  }

  /** Drops what can be made again. Its scopes and bindings will then be other objects; its definitions stay. */
  pack(): void {
    this.#code = undefined;
    this.#lines = undefined;
  }

  #open(): UnpackedCode {
    if (!this.#code) {
      this.#code = new UnpackedCode(this);
      this.#unpacked.add(this, this.size);
    }
    return this.#code;
  }
}

/** An inner definition comes after the one around it, and so overwrites it. */
function lineTable(definitions: Definition[]): Uint32Array {
  const lastLine = definitions.reduce((last, { endLine }) => Math.max(last, endLine), 0);
  const table = new Uint32Array(lastLine + 1);
  for (const [index, definition] of definitions.entries()) {
    if (enclosesCode(definition)) table.fill(index + 1, definition.startLine, definition.endLine + 1);
  }
  return table;
}

export function definitionsOf(path: string, facts: ParsedFacts): Definition[] {
  const definitions: Definition[] = [];
  for (const [name, kind, line, startLine, endLine, ownerIndex, signature, doc, qualifier] of facts.definitions) {
    const owner = ownerIndex < 0 ? undefined : definitions[ownerIndex];
    const prefix = qualifier || owner?.qualifiedName;
    const qualifiedName = prefix ? `${prefix}.${name}` : name;
    definitions.push({ name, qualifiedName, kind, path, line, startLine, endLine, signature, doc, owner });
  }
  return definitions;
}
