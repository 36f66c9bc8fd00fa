/** How Ruby is linked. */
import type { SourceFile } from "../../link/file.ts";
import type { Definition } from "../../link/model.ts";
import type { LostNameSource, Restriction, Rules } from "../../link/rules.ts";
import type { Workspace } from "../../link/workspace.ts";
import { library } from "./library.ts";
import { FAMILY, isType, partsOf } from "./linking/holders.ts";
import { dispatch, memberOf } from "./linking/members.ts";
import { overridden } from "./linking/methods.ts";
import { sought } from "./linking/missing.ts";
import { lookUp } from "./linking/names.ts";
import { ENQUEUES } from "./linking/rails.ts";
import { resolve } from "./linking/requires.ts";

const LEVELS = ["public", "protected", "private"];

function restrictionOf({ signature }: Definition): Restriction {
  const level = Math.max(LEVELS.indexOf(signature.split(" ", 1)[0] ?? ""), 0);
  // A class method and an instance method of one name are different methods, so no edit makes one static.
  return { level, isStatic: false };
}

function isClassMethod({ signature }: Definition): boolean {
  return /^(?:\w+ )?(?:def self\.|scope )/.test(signature);
}

/**
 * Whether a call on an unknown receiver may be guessed to reach this method. A private one takes no receiver, and one
 * that another file's tests define is no likelier than a gem's.
 */
function mayBeGuessed(method: Definition, from: SourceFile): boolean {
  const isForTests = /(?:^|\/)(?:test|spec)\//.test(method.path) && method.path !== from.path;
  return !method.signature.startsWith("private ") && !isForTests && method.owner !== undefined;
}

/** `perform_later` reaches `perform`, and a call of `Cart.new` is recorded under the name of its class. */
function otherNamesOf({ name, owner }: Definition): string[] {
  if (name === "perform") return [...ENQUEUES];
  return name === "new" && owner ? [owner.name] : [];
}

function counterpartsOf(definition: Definition, workspace: Workspace): Definition[] {
  return isType(definition) ? partsOf(workspace, definition.qualifiedName).filter((each) => each !== definition) : [];
}

/** A module is often opened only to give a class its full name. */
function isDeclaration(definition: Definition, workspace: Workspace): boolean {
  if (!isType(definition) || partsOf(workspace, definition.qualifiedName)[0] === definition) return false;
  const members = workspace.files.get(definition.path)?.definitions.filter(({ owner }) => owner === definition) ?? [];
  return members.every(isType);
}

/**
 * Whether a source may supply a lost name: by a macro that we do not know, which then has the name as a symbol, or by
 * code that computes names.
 */
function maySupply({ name, source, isHome, lost }: LostNameSource): boolean {
  if (!isHome || lost?.kind !== "method") return false;
  const asArgument = new RegExp(
    String.raw`^\s*(?:attribute|enum|store_accessor|alias_attribute|field|option|has_\w+)\b.*\b${name.replace(/\W/g, "")}\b`,
    "m",
  );
  return asArgument.test(source) || /\b(?:define_method[( ](?!:)|delegate_missing_to|class_eval)/.test(source);
}

export const rules: Rules = {
  family: FAMILY,
  protocol: { construct: "initialize", inferredType: "new" },
  library,
  resolve,
  importsByFolder: true,
  visible: "definitions",
  depthFirst: true,
  sharesAliases: true,
  capitalizesFunctions: true,
  lookUp,
  memberOf,
  dispatch,
  overridden,
  sought,
  mayBeGuessed,
  counterpartsOf,
  isDeclaration,
  restrictionOf,
  isClassMethod,
  maySupply,
  otherNamesOf,
  isDuckTyped: () => true,
};
