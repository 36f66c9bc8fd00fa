/** What an expression may stand for, and the place in which it is worked out. */
import type { Binding, Scope } from "../code.ts";
import type { SourceFile } from "../file.ts";
import type { Library } from "../library.ts";
import type { Module, Resolution } from "../rules.ts";
import type { Workspace } from "../workspace.ts";
import { bounded } from "./limits.ts";

/** Any one of these. None at all is a null, which is not the same as unknown. */
export type Values = readonly Value[];
export type Lazy = () => Values;

export type Value =
  | { kind: "unknown" }
  | { kind: "module"; module: Module }
  | Scoped
  | { kind: "super"; of: Scoped }
  | Container
  /** A function of the standard library that we know, or a function type without a scope. */
  | {
      kind: "native";
      parameter?: (index: number) => Values;
      result: (args: Lazy[]) => Values;
      name?: string;
      arity?: number;
    }
  /** Something outside the workspace: a module, a name in one, or an instance of such a type. */
  | { kind: "foreign"; what: "module" | "name" | "instance"; name: string; isGeneric?: boolean };

/** An object literal and a namespace count as the instance of their scope. */
export interface Scoped {
  kind: "function" | "class" | "instance";
  scope: Scope;
  env: Env | undefined;
}

/** A map's items are its key and its value. */
export interface Container {
  kind: "list" | "map" | "tuple" | "box";
  items: Lazy[];
  /** The one that it comes from, which says what its methods do. */
  library: Library;
  /** Its type's name, where that was written. */
  name?: string;
  /** The names of a tuple's items. */
  labels?: string[];
}

/** What `this` and the type parameters stand for in one use of a generic definition. */
export interface Env {
  self?: Values | undefined;
  /** Set for an extension function that is called as a method, and so gets `self` as its first argument. */
  passesSelf?: boolean;
  type?: ((name: string) => Values | undefined) | undefined;
}

export interface Frame {
  workspace: Workspace;
  scope: Scope;
  at: number;
  env: Env | undefined;
}

/** Many languages keep types apart from values, and some keep methods apart from fields. */
export type Use = "value" | "type" | "call";

/** What a name refers to: a binding where there is one, else just a value. */
export type Meaning = { binding: Binding; env: Env | undefined } | Value;

export const UNKNOWN: Values = [{ kind: "unknown" }];
/** A value that is known not to be of the workspace's types, such as a literal. */
export const OPAQUE: Values = [{ kind: "foreign", what: "instance", name: "" }];

/** A union wider than this says little, and following each member of it costs much. */
const MAX_CHOICES = 64;

/** A meaning that is a binding in the workspace's own code. */
export type Bound = Extract<Meaning, { binding: Binding }>;

export const isBound = (meaning: Meaning): meaning is Bound => "binding" in meaning;

export function frameAt(workspace: Workspace, file: SourceFile, at: number, env?: Env): Frame {
  return { workspace, scope: file.scopeAt(at), at, env };
}

/** The frame for what a scope's own head mentions: its parameters, its result, its bases. */
export function frameOf(workspace: Workspace, scope: Scope, env?: Env): Frame {
  return { workspace, scope, at: scope.row.from, env };
}

/** The frame for what is written just before a scope. */
export function frameAround(workspace: Workspace, scope: Scope): Frame {
  return { workspace, scope: scope.parent ?? scope, at: scope.row.from, env: undefined };
}

export function containerOf(kind: Container["kind"], items: Lazy[], { scope }: Pick<Frame, "scope">): Values {
  return [{ kind, items, library: scope.file.rules.library }];
}

/** An instance of a library's type. */
export function foreignInstance(name: string, isGeneric = false): Values {
  return [{ kind: "foreign", what: "instance", name, isGeneric }];
}

export function isScoped(value: Value): value is Scoped {
  return "scope" in value;
}

export function isKnown(values: Values): boolean {
  return values.some(({ kind }) => kind !== "unknown");
}

/** Whether it is the value of `UNKNOWN`. The marker of a tie among overloads has the same kind, but is not it. */
export function isUnknownValue(meaning: Meaning): boolean {
  return meaning === UNKNOWN[0];
}

function isSameValue(a: Value, b: Value): boolean {
  if (a === b) return true;
  return isScoped(a) && isScoped(b) && a.scope === b.scope && a.kind === b.kind;
}

/** `flatMap`, without repeats. */
export function union<T>(sources: readonly T[], each: (source: T) => Values): Values {
  if (sources.length === 1) return each(sources[0] as T);
  const result: Value[] = [];
  for (const value of sources.flatMap(each)) {
    // Overloads are no alternatives: a call chooses one, and must see them all.
    const isOverload = value.kind === "function" && value.scope.file.rules.overloads;
    if (result.length >= MAX_CHOICES && !isOverload) return [...result, ...UNKNOWN];
    if (!result.some((other) => isSameValue(value, other))) result.push(value);
  }
  return result;
}

/** Works a value out once, and treats one that needs itself as unknown. */
export function lazyValues(compute: Lazy): Lazy {
  let values: Values | undefined;
  return () => {
    if (!values) {
      values = UNKNOWN;
      values = bounded(UNKNOWN, compute);
    }
    return values;
  };
}

export function moduleValue(resolution: Resolution, name: string): Values {
  if (resolution === "foreign") return [{ kind: "foreign", what: "module", name }];
  return resolution ? [{ kind: "module", module: resolution }] : UNKNOWN;
}
