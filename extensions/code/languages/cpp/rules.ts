/** C and C++: a file sees what it includes, and a declaration stands for the body that is defined elsewhere. */
import type { Definition } from "../../link/model.ts";
import type { Restriction, Rules } from "../../link/rules.ts";
import { HEADER } from "./files.ts";
import { CONSTRUCTOR, QUALIFIER } from "./forms.ts";
import { C_FUNCTIONS, library } from "./library.ts";
import { fitOf } from "./linking/conversions.ts";
import { counterpartsOf, isSameFunction } from "./linking/counterparts.ts";
import { includedBy, loads, resolveInclude } from "./linking/includes.ts";
import { isDeclaration } from "./linking/linkage.ts";
import { lookUp } from "./linking/lookup.ts";
import { memberOf } from "./linking/members.ts";
import { namespaceSeenFrom } from "./linking/namespaces.ts";
import { breakTie, isApplicable } from "./linking/overloads.ts";
import { libraryResult } from "./linking/standard.ts";

/** No keyword marks a class as abstract, so any class that can be extended may leave a pure virtual function undefined. */
function isAbstract({ kind, signature }: Definition): boolean {
  return kind === "class" ? !/\bfinal\b/.test(signature) : /=\s*0$/.test(signature);
}

/** Macros often stand for these words. One method that is virtual makes all its overrides so, also a library's. */
function overriddenAmong(inherited: Definition[], method: Definition, hasUnseenBase: boolean): Definition[] {
  const isVirtual = ({ signature }: Definition): boolean =>
    /\b(?:virtual|override|final)\b|VIRTUAL|OVERRIDE|FINAL|METHOD|=\s*0$/.test(signature);
  return hasUnseenBase || [method, ...inherited].some(isVirtual) ? inherited : [];
}

/** Outside of a class, `static` keeps a name to its file. */
function restrictionOf({ kind, signature, owner, path }: Definition): Restriction {
  const isStatic = /\bstatic /.test(signature);
  const isAtFileLevel = !owner && (kind === "function" || kind === "variable");
  const isPrivate = isStatic && isAtFileLevel && !HEADER.test(path);
  return isPrivate ? { level: 1, isStatic: false, allows: (other) => other === path } : { level: 0, isStatic };
}

export const rules: Rules = {
  family: "c",
  resolve: (specifier, from, workspace) =>
    specifier === "::" ? namespaceSeenFrom(workspace, from, "") : resolveInclude(specifier, from, workspace),
  loads,
  filesSeenBy: (file, workspace) => includedBy(workspace, file),
  visible: "definitions",
  implicitThis: true,
  staticTypes: true,
  capitalizesFunctions: true,
  lookUp,
  memberOf,
  libraryResult,
  overloads: true,
  isApplicable,
  fitOf,
  breakTie,
  isSameFunction,
  overriddenAmong,
  counterpartsOf,
  isDeclaration,
  isAbstract,
  mayGenerate: (_name, { facts }) => facts.called.includes(" MOCK_"),
  restrictionOf,
  mayBeGlobal: (name) => C_FUNCTIONS.has(name),
  protocol: {
    delegate: CONSTRUCTOR,
    qualifier: QUALIFIER,
    call: "operator()",
    index: ["operator[]"],
    iterate: ["begin"],
    next: ["operator*"],
  },
  library,
};
