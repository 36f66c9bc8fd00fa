/** What a language tells the search for routes. Its rules stand in for the libraries while the set-up code is run. */
import type { Workspace } from "../link/workspace.ts";
import type { Router } from "./router.ts";
import type { RuntimeCall } from "./run/call.ts";
import type { RuntimeFrame } from "./run/frame.ts";
import type { Instance, Native, RuntimeValue, Thunk } from "./run/values.ts";

export interface Routing {
  frameworks: Framework[];
  /** What the standard library and common packages do with texts and settings, by full name: `path.join`. */
  functions: Record<string, Native>;
  /** The methods of texts, lists and records. One that is not listed gives an unknown value. */
  methods: Record<string, (receiver: RuntimeValue, call: RuntimeCall) => RuntimeValue>;
  /** What a name means that its file does not bind, where the language has more places to look. */
  globalNamed?(name: string, frame: RuntimeFrame): Thunk | undefined;
  /** A member that is not written in the body of its class. It comes before those that are. */
  memberOf?(owner: Instance, name: string, from: RuntimeFrame): Thunk | undefined;
  /** Whether a call is spelled as the declaration of a route. If it declares none, the answer says so. */
  looksLikeRoute?(call: RuntimeCall): boolean;
  /** What a call sends, if it is that of an HTTP client. */
  request?(call: RuntimeCall): RequestTarget | undefined;
}

export interface RequestTarget {
  methods: string[];
  /** The alternatives, with a `HOLE` for each unknown part. One at the start is an unknown base. */
  urls: string[];
}

export interface Framework {
  name: string;
  /** The specifiers that import it. They mean the framework even in a workspace that holds its source. */
  packages: RegExp;
  /** Its functions and constructors, by full name: `express.Router`. A default export has the name of its package. */
  functions?: Record<string, Native>;
  /** What it has under a full name that the workspace decides, such as one of its settings. */
  valueNamed?(name: string, from: RuntimeFrame): Thunk | undefined;
  /** The methods of its routers. */
  methods?: Record<string, RouterMethod>;
  /** What its routers have that is read without a call. */
  fields?: Record<string, (router: Router) => RuntimeValue>;
  /** The full names of its routers' types, by which a parameter is known to be one. */
  types?: Record<string, RouterRole>;
  /** The names that give away an untyped parameter as one of its routers. */
  parameterNames?: RegExp;
  /** Whether a prefix and a path are joined as they are. Otherwise one slash parts them, and none ends them. */
  joinsVerbatim?: boolean;
  /** What stands for an unknown prefix, if a `HOLE` alone would run into the path. */
  unknownPrefix?: string;
  /** The names of methods that may handle a subclass's routes, though no file that serves names them or their class. */
  inheritedHandlers?: RegExp;
  /** The files that declare routes by where they lie or by what they hold, though they register none. */
  files?: RegExp;
  /** Whether a workspace uses it though no file imports it. */
  isPresent?(workspace: Workspace): boolean;
  /** Declares the routes that no call registers. It gets the top level of each file that serves, after all have run. */
  survey?(modules: RuntimeFrame[], routers: Router[]): void;
}

export type RouterMethod = (router: Router, call: RuntimeCall) => RuntimeValue;

/**
 * Where a router is that nothing is seen to mount. An `app` is at the root, and a `part` is at an unknown prefix. With
 * `either`, the framework has one type for both.
 */
export type RouterRole = "app" | "part" | "either";

/** A rule for each of these names. */
export function ruleForEach<Rule>(names: string[], ruleFor: (name: string) => Rule): Record<string, Rule> {
  return Object.fromEntries(names.map((name) => [name, ruleFor(name)]));
}
