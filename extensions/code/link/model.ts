/** What the linker offers. `createGraph(root)` in `graph.ts` makes one. Paths are relative to the root, with `/`. */
import { type DefinitionKind, type FileFacts, isFieldKind, type UseKind } from "../read/facts.ts";
import type { ParameterShape } from "../read/signatures.ts";
import type { ClientRequest, CodeSpan, InlineHandler, Route, RouteList } from "../routes/model.ts";

/** The same object is returned until its file is set again, so definitions can be compared and used as keys. */
export interface Definition {
  name: string;
  /** With the names of what holds it: `Class.method`, `outer.inner`. */
  qualifiedName: string;
  kind: DefinitionKind;
  path: string;
  /** The line of its name. Lines start at 1. */
  line: number;
  /** Where its text starts, decorators and overload signatures included. */
  startLine: number;
  endLine: number;
  /** On one line, without the body. */
  signature: string;
  /** The first line of its documentation, or "". */
  doc: string;
  /** The definition that it is written inside. */
  owner: Definition | undefined;
}

/** A field, a property or an enum member. */
export function isField({ kind }: Definition): boolean {
  return isFieldKind(kind);
}

/** The code in the text of a mere field or an enum member belongs to what is around it. */
export function enclosesCode(definition: Definition): boolean {
  return definition.kind === "property" || !isField(definition);
}

export interface CallSite {
  /** The name as written at the call, which may be an alias. */
  name: string;
  path: string;
  /** The line of that name. */
  line: number;
  /** Absent at the top level of a file, and in a callback there. */
  enclosing: Definition | undefined;
}

export interface MismatchedCall extends CallSite {
  /** False where what it passes, or what it reaches, cannot be seen. */
  isCertain: boolean;
}

/** Each list is sorted by path and line, and a line appears in at most one of them. */
export interface Callers {
  linked: CallSite[];
  /** Calls of the same name whose target is unknown. Calls known to go elsewhere are left out. */
  byName: readonly CallSite[];
  /** Calls that may arrive through `via`: a method that this one overrides, or the class that this one constructs. */
  indirect: { via: Definition; sites: CallSite[] }[];
}

export interface Callee {
  site: CallSite;
  /** Empty when the call leaves the workspace or its target is unknown. */
  targets: Definition[];
  /** When the target is unknown, the definitions that have its name. */
  candidates: Definition[];
  /** Whether it names the base's own method, and so reaches no override of its target. */
  isSuper: boolean;
}

/** A decorator and a rendered component are a `call`. A function that is passed on, or is a receiver, is a `read`. */
export type ReferenceKind = "call" | UseKind;

export interface Reference extends CallSite {
  kind: ReferenceKind;
}

/** Each list is sorted by path and line, and a line appears in at most one of them. A line that calls is a `call`. */
export interface References {
  linked: Reference[];
  /** Uses of the same name whose target is unknown. Uses known to mean something else are left out. */
  byName: readonly Reference[];
}

/** One use of a name, and where it leads. With no target, and not open, it means a local or something from a library. */
export interface ResolvedUse {
  site: Reference;
  targets: Definition[];
  /** Whether it may mean something that we could not work out. */
  isOpen: boolean;
  /** Set when it has no target because a name is not where the code says that it is. */
  missing: Missing | undefined;
}

export interface ObjectLiteral {
  path: string;
  /** The qualified name of the definition that it is written in, or "". */
  owner: string;
  /** Whether it takes over members that we cannot see. */
  isOpen: boolean;
}

/** A search for a name that found nothing. It may lie behind the use, at the import that the use relies on. */
export interface Missing {
  /** The name that was sought, which differs from the site's behind an alias. Empty for a whole module. */
  name: string;
  /** The types or objects that were searched, with their bases. */
  types: Definition[];
  /** The object literals and inline types that were searched. */
  literals: ObjectLiteral[];
  /** The files whose top level was searched: a module with all that it passes on, or the file of an unbound name. */
  paths: string[];
  /** The namespaces that were searched, for the name itself or for an extension that has it. */
  namespaces: string[];
  /** Where any file may add to a type: the qualified names of all that was searched, with "" for the top level. */
  holders?: string[];
  /** The import that leads to no file of the workspace, and the file that has it. It may be a library's. */
  unresolved: { path: string; specifier: string } | undefined;
  /**
   * What may supply the name without our seeing it, if anything: a library's base class or module whose names are `inherited`, a
   * `global` of the platform, a `local` whose extent we misjudge, or code by which members are `computed`.
   */
  doubt: "inherited" | "global" | "local" | "computed" | undefined;
}

/** The files that one import loads together. */
export interface Load {
  paths: string[];
  /**
   * An `eager` import runs when its file is loaded, a `lazy` one later, and one for a `type` never. A `parent` is a
   * package that is loaded only on the way to a module inside it. A `guessed` file has the name that the import gives.
   */
  kind: "eager" | "parent" | "lazy" | "type" | "guessed";
}

export interface Import extends Load {
  specifier: string;
  line: number;
}

/** A file's first use of something that stands at the top level of another. */
export interface Dependency {
  target: Definition;
  site: Reference;
}

export type Relation = "callers" | "references" | "callees" | "subtypes" | "overrides";

export interface Estimate {
  /** In bytes of facts. */
  cost: number;
  /** Records that the question will be asked, so that later estimates leave out the work which they share with it. */
  accept(): void;
}

/** Estimates what each question of one answer would cost to link, without linking anything. */
export interface Meter {
  estimate(definition: Definition, relations: readonly Relation[]): Estimate;
}

/** Whatever may visit many files is asynchronous and lets the event loop run. Do not update the graph meanwhile. */
export interface Graph {
  /** The same graph, whose questions reject with the signal's reason once it aborts. They leave nothing half done. */
  until(signal: AbortSignal): Graph;
  meter(): Meter;

  /** Facts that hold an `error` leave the file empty. */
  set(path: string, facts: FileFacts): void;
  delete(path: string): void;
  /** Reports that a file for which `isManifest` (in `graph.ts`) holds was added, changed or, if not `present`, removed. */
  setManifest(path: string, present: boolean): void;

  /** By plain name, sorted by path and line. */
  named(name: string): Definition[];
  /** Every distinct plain name. */
  names(): Iterable<string>;
  /** In source order. */
  inFile(path: string): Definition[];
  /** The innermost definition whose text holds the line, fields aside. */
  at(path: string, line: number): Definition | undefined;
  /** The other places where the same thing is written, as a declaration and its body are. */
  counterparts(definition: Definition): Definition[];
  /** Whether it only announces what may be defined elsewhere. */
  isDeclaration(definition: Definition): boolean;
  /** The definitions in facts that are not part of the graph, such as an older version of a file. */
  outline(path: string, facts: FileFacts): Definition[];

  callers(definition: Definition): Promise<Callers>;
  /** Calls in its text, in source order, without those of the definitions inside it. */
  callees(definition: Definition): Promise<Callee[]>;
  /** Each call in a file that is written with this name, however many share a line. */
  calls(path: string, name: string): Promise<Callee[]>;
  /** The calls whose arguments do not fit, and did fit its `former` signatures or are not in the `older` files. */
  mismatchedCalls(
    definition: Definition,
    former: ParameterShape[],
    older: ReadonlyMap<string, FileFacts | undefined>,
  ): Promise<MismatchedCall[]>;
  /** The calls that fitted a method or constructor which `type` has lost, and do not fit what has taken its place. */
  mismatchedCallsWithout(type: Definition, removed: Definition, former: ParameterShape[]): Promise<MismatchedCall[]>;

  /** Every use of a definition, calls included. Indirect calls, as in `Callers.indirect`, are left out. */
  references(definition: Definition): Promise<References>;
  /** The uses in its text, calls included, in source order, without those of the definitions inside it. */
  uses(definition: Definition): Promise<ResolvedUse[]>;
  /** The uses in a whole file; with `name`, only those that are written with it. */
  usesIn(path: string, name?: string): Promise<ResolvedUse[]>;
  /** The uses of a name in a file that are not `calls`. It links the name everywhere once, which is cheaper than file by file. */
  otherUsesIn(path: string, name: string): Promise<ResolvedUse[]>;
  /** The uses anywhere of a name, or of an alias of it, that have no target and are open: what a removal leaves behind. */
  unresolved(name: string): Promise<ResolvedUse[]>;

  /** What a type directly extends or implements. */
  bases(type: Definition): Promise<Definition[]>;
  /** The names of the bases of a type, at any depth, that are not in the workspace. A base without a name is "". */
  foreignBases(type: Definition): string[];
  /** What directly extends or implements a type. */
  subtypes(type: Definition): Promise<Definition[]>;
  /** The methods that this one overrides or implements, nearest first. */
  overridden(method: Definition): Promise<Definition[]>;
  /** The methods that override or implement this one, at any depth. */
  overrides(method: Definition): Promise<Definition[]>;

  /** The member of this name that a class inherits as a requirement, and does not implement. */
  unimplemented(type: Definition, name: string): Definition | undefined;
  /** The type that a method is written to implement, if that has no member of its name. */
  interfaceLacking(method: Definition): Definition | undefined;

  /** The files that this one imports. */
  imports(path: string): string[];
  /** The files that one import leads to: none for a library or a mere folder, and undefined if it leads nowhere. */
  resolve(path: string, specifier: string): string[] | undefined;
  /** Whether a file takes over all the names of some other module. */
  hasStarImport(path: string): boolean;
  /** How many files use or call a name. */
  countUsers(name: string): number;
  /** The imports of a file that lead to the workspace's files, in source order. */
  loads(path: string): Promise<Import[]>;
  /** What a file names of other files' top levels. It is far cheaper than `usesIn`, since it follows no value. */
  dependencies(path: string): Promise<Dependency[]>;
  /** The files that import this one. */
  importers(path: string): Promise<string[]>;

  /** The HTTP routes of the whole workspace. The same objects are returned until the next edit. */
  routes(): Promise<RouteList>;
  /** The routes that a definition is the handler of. */
  routesServedBy(definition: Definition): Promise<Route[]>;
  /** The routes whose handler has no name and lies on any of these lines. */
  routesAround(span: CodeSpan): Promise<Route[]>;
  /** The calls whose method and URL fit a route, sorted by path and line. */
  clientsOf(route: Route): Promise<ClientRequest[]>;
  /** The calls on some lines whose method and URL fit any route. */
  requestsIn(span: CodeSpan): Promise<ClientRequest[]>;
  /** The calls that would go to one of these routes, which the workspace no longer has. */
  clientsOfFormer(routes: Route[]): Promise<ClientRequest[]>;
  /** The calls in a handler that has no name, in source order. */
  calleesIn(handler: InlineHandler): Promise<Callee[]>;
}
