/** How a language finds what a name means, where that differs from the common rules. */
import type { Binding, Scope } from "../code.ts";
import type { SourceFile } from "../file.ts";
import type { Frame, Meaning, Use, Value, Values } from "../infer/values.ts";
import type { Definition } from "../model.ts";
import type { Resolution } from "../rules.ts";
import type { Workspace } from "../workspace.ts";

/** One step in the search for a plain name, from the place of its use outwards. */
export interface Lookup {
  name: string;
  use: Use;
  /** The scope that is being searched. */
  scope: Scope;
  frame: Frame;
  /** What the common rules find there. */
  usual: readonly Meaning[];
}

/** The search for a member of one value. */
export interface MemberAccess extends Omit<Lookup, "scope"> {
  receiver: Value;
}

export interface LookupRules {
  /** Whether `run()` in a method may mean `this.run()`. */
  implicitThis?: boolean;
  /** Whether the code in namespace `a.b` sees the names of `a`, and the global ones. */
  nestedNamespaces?: boolean;
  /** Of the namesakes in one namespace, or the parts of a type, those that a file can mean. */
  visibleAmong?<T extends Binding | Scope>(namesakes: T[], from: SourceFile, workspace: Workspace): T[];
  /** What a name means in one scope, where the language knows better than the `usual` answer. */
  lookUp?(lookup: Lookup): readonly Meaning[] | undefined;
  /** What a name means after a dot, where the language knows better than the `usual` answer. */
  memberOf?(access: MemberAccess): readonly Meaning[] | undefined;
  /** The module that a name means when nothing binds it. */
  ambientModule?(name: string, from: SourceFile, workspace: Workspace): Resolution;
  /** The files whose top-level definition of this name needs no import. */
  ambientFiles?(name: string, from: SourceFile, workspace: Workspace): SourceFile[];
  /** What a name before a dot stands for, where nothing binds it and no type of the workspace has it. */
  unboundReceiver?(name: string, frame: Frame): Values;
  /** Whether the code at this place can call an `extension` function. */
  seesExtension?(extension: Scope, frame: Frame): boolean;
  /** Whether all that a type's first base inherits comes before its second base. */
  depthFirst?: boolean;
  /** Whether a type's bases are declared apart from it, perhaps in another file. */
  detachedBases?: boolean;
  /** Whether a type implements an interface just by having its methods. */
  structural?: boolean;
  /** The methods that this one overrides, where the declared bases do not tell. */
  overridden?(method: Definition, workspace: Workspace): Definition[];
  /** Of the inherited methods with its name and parameters, those that a method overrides and does not merely hide. */
  overriddenAmong?(inherited: Definition[], method: Definition, hasUnseenBase: boolean): Definition[];
  /** The other definitions that are the same thing as this one, as a declaration and its body are. */
  counterpartsOf?(definition: Definition, workspace: Workspace): Definition[];
  /** Whether it only announces what a counterpart of it defines. */
  isDeclaration?(definition: Definition, workspace: Workspace): boolean;
  /** The names by which another language of the family uses it, as one reads a getter as a property. */
  otherNamesOf?(definition: Definition, workspace: Workspace): string[];
  /** Whether an alias that a definition gets in its own file can be used in any other. */
  sharesAliases?: boolean;
}
