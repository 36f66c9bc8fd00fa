/** For a lookup that failed: where it searched, and whether anything that we cannot see might still supply it. */
import { type Binding, referencedName, type Scope } from "./code.ts";
import type { SourceFile } from "./file.ts";
import { hasUnseenBase, lineage } from "./infer/bases.ts";
import { valuesOf } from "./infer/evaluate.ts";
import { findMember, instanceOf, targetsOf } from "./infer/members.ts";
import { namespaceOf, namespacesAround } from "./infer/namespaces.ts";
import { type Frame, isScoped, type Scoped, type Value, type Values } from "./infer/values.ts";
import type { Definition, Missing, ObjectLiteral } from "./model.ts";
import type { Workspace } from "./workspace.ts";

export function missingName(name: string, frame: Frame): Missing {
  const { workspace, scope } = frame;
  const trace = new LookupTrace(workspace, name);
  const sought = scope.file.rules.sought?.(name, frame);
  if (sought) return { ...trace.result(), ...sought };
  trace.topLevel(scope.file.ownScopes[0], "*");
  trace.filesSeenBy(scope.file);
  for (let around: Scope | undefined = scope; around?.parent; around = around.parent) {
    const types = around.row.kind === "class" ? [around] : targetsOf(workspace, around);
    if (scope.file.rules.implicitThis && types.length > 0) for (const type of types) trace.value(instanceOf(type));
    else if (around.names?.has("*")) trace.topLevel(around, "*");
  }
  for (const value of scope.file.rules.alsoSearched?.(frame) ?? []) trace.value(value);
  const missing = { ...trace.result(), namespaces: namespacesSeenFrom(frame) };
  if (isLocal(name, scope)) return { ...missing, doubt: "local" };
  return scope.file.rules.mayBeGlobal?.(name, scope.file, workspace) ? { ...missing, doubt: "global" } : missing;
}

/** Whether a scope around the use binds the name somewhere, though not, as far as we can tell, in time. */
function isLocal(name: string, scope: Scope | undefined): boolean {
  if (!scope) return false;
  // A definition at the top level is always in time. If it was passed over, it is a type and not a value, or the reverse.
  const mayBeLate = ({ definition, block }: Binding): boolean => Boolean(scope.parent || block || !definition);
  return scope.names?.get(name)?.some(mayBeLate) === true || isLocal(name, scope.parent);
}

export function missingImport(name: string, { path }: SourceFile, specifier: string): Missing {
  return {
    name,
    types: [],
    literals: [],
    paths: [],
    namespaces: [],
    unresolved: { path, specifier },
    doubt: undefined,
  };
}

export function missingMember(receivers: Values, name: string, frame: Frame): Missing {
  const trace = new LookupTrace(frame.workspace, name);
  const sought = frame.scope.file.rules.sought?.(name, frame, receivers);
  if (sought) return { ...trace.result(), ...sought };
  if (receivers.some(({ kind }) => kind === "module")) trace.filesSeenBy(frame.scope.file);
  const others = receivers.flatMap((receiver) => frame.scope.file.rules.alsoSearched?.(frame, receiver) ?? []);
  for (const receiver of [...receivers, ...others]) trace.value(receiver);
  const { seesExtension, namespacesSeen } = frame.scope.file.rules;
  return { ...trace.result(), namespaces: seesExtension || namespacesSeen ? namespacesSeenFrom(frame) : [] };
}

function namespacesSeenFrom(frame: Frame): string[] {
  const { rules, facts } = frame.scope.file;
  return rules.namespacesSeen?.(frame) ?? (facts.namespaces ? namespacesAround(namespaceOf(frame.scope)) : []);
}

/** Retraces the places that a lookup visits. */
class LookupTrace {
  readonly #workspace: Workspace;
  readonly #name: string;
  readonly #visited = new Set<Scope>();
  readonly #types = new Set<Definition>();
  readonly #literals: ObjectLiteral[] = [];
  readonly #paths = new Set<string>();
  #doubt: Missing["doubt"];

  constructor(workspace: Workspace, name: string) {
    this.#name = referencedName(name);
    this.#workspace = workspace;
  }

  result(): Missing {
    return {
      name: this.#name,
      types: [...this.#types],
      literals: this.#literals,
      paths: [...this.#paths],
      namespaces: [],
      unresolved: undefined,
      doubt: this.#doubt,
    };
  }

  value(value: Value): void {
    if (value.kind === "module") {
      for (const file of value.module.paths.flatMap((path) => this.#workspace.files.get(path) ?? [])) {
        this.topLevel(file.sharedScopes[0], file.rules.visible === "exported" ? ".*" : "*");
        this.#allowForFallback(value, file);
      }
    } else if (value.kind === "super") {
      this.#type(value.of);
    } else if (isScoped(value)) {
      this.#type(value);
    } else {
      this.#doubt ??= "inherited";
    }
  }

  filesSeenBy(file: SourceFile): void {
    for (const path of file.rules.filesSeenBy?.(file, this.#workspace) ?? []) this.#paths.add(path);
  }

  /** `stars` is the name under which the scope binds the modules whose names it takes over. */
  topLevel(scope: Scope, stars: string): void {
    if (!this.#visit(scope)) return;
    this.#paths.add(scope.file.path);
    for (const binding of scope.names?.get(stars) ?? []) {
      for (const source of valuesOf(this.#workspace, { binding, env: undefined }, "value")) this.value(source);
    }
  }

  #type(type: Scoped): void {
    const { file } = type.scope;
    this.#allowForFallback(type, file);
    const isOpen = hasUnseenBase(this.#workspace, type);
    if (isOpen) this.#doubt ??= "inherited";
    for (const each of lineage(this.#workspace, type)) {
      if (!this.#visit(each.scope)) continue;
      if (each.scope.file.rules.mayGenerate?.(this.#name, each.scope.file)) this.#doubt = "computed";
      const holder = holderOf(each.scope);
      if (holder) this.#types.add(holder);
      if (each.scope.row.kind !== "class") this.#doubt ??= "inherited";
      if (each.scope.row.kind !== "object") continue;
      this.#literals.push({ path: each.scope.file.path, owner: ownerOf(each.scope), isOpen });
    }
  }

  #visit(scope: Scope): boolean {
    if (this.#visited.has(scope)) return false;
    this.#visited.add(scope);
    const { coarse, syntaxErrorLine } = scope.file.facts;
    if (coarse || syntaxErrorLine) this.#doubt ??= "inherited";
    return true;
  }

  #allowForFallback(value: Value, { rules }: SourceFile): void {
    const { fallback } = rules.protocol;
    if (fallback && findMember(this.#workspace, value, fallback, "value").length > 0) this.#doubt = "computed";
  }
}

function ownerOf({ definition, parent }: Scope): string {
  return definition?.qualifiedName ?? (parent ? ownerOf(parent) : "");
}

/** The definition that owns a scope's members. A literal has none of its own, but its members know theirs. */
function holderOf(scope: Scope): Definition | undefined {
  if (scope.definition) return scope.definition;
  const members = [...(scope.names?.values() ?? [])].flat();
  return members.map(({ field, definition }) => (field ?? definition)?.owner).find(Boolean);
}
