/** How a language chooses what a call reaches, and what a call or a parameter gives. */
import type { Call, Scope } from "../code.ts";
import type { SourceFile } from "../file.ts";
import type { Prepared } from "../infer/calls.ts";
import type { ArgumentPairing, Fit } from "../infer/fit.ts";
import type { Invocation } from "../infer/overloads.ts";
import type { Frame, Scoped, Values } from "../infer/values.ts";
import type { Definition } from "../model.ts";
import type { Workspace } from "../workspace.ts";

export interface CallRules {
  /** Whether methods of one name are separate definitions, told apart by their parameters. */
  overloads?: boolean;
  /** What a call reaches, where more than its receiver decides that. Undefined leaves the `usual` callees. */
  dispatch?(invocation: Invocation, usual: Values): Values | undefined;
  /** Whether a call can mean this overload, by what the language asks beyond its arguments. */
  isApplicable?(overload: Scoped, invocation: Invocation): boolean;
  /** How well an argument fits a parameter, where the language knows better than the `usual` answer. */
  fitOf?(pairing: ArgumentPairing, usual: Fit): Fit;
  /** Whether a method that fits comes before an inherited one, however well that fits. */
  outranks?(method: Scope, inherited: Scope, workspace: Workspace): boolean;
  /** Those that the language prefers among overloads which the arguments fit equally well. */
  breakTie?(overloads: Scoped[], call: Call, frame: Frame): Scoped[];
  /** Whether two overloads that tie are one function, where their names and their parameters' types do not tell. */
  isSameFunction?(a: Scope, b: Scope, workspace: Workspace): boolean;
  /** Whether a call on an unknown receiver may be linked to this method for being the only one of its name. */
  mayBeGuessed?(method: Definition, from: SourceFile): boolean;
  /** What a call gives that reaches no function of ours, where `library` cannot say it. */
  libraryResult?(call: Call, prepared: Prepared): Values | undefined;
  /** Whether the name of a function may start with a capital, which elsewhere marks a type. */
  capitalizesFunctions?: boolean;
  /** Whether a library's function may give an object of ours that it was not handed, as a framework's container does. */
  librariesGiveOurs?: boolean;
  /** What a framework passes for an untyped parameter of this name. */
  injected?(name: string, user: Scope, workspace: Workspace): Values | undefined;
}
