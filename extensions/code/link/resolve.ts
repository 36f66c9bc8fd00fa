/** Which definitions a use names. A call looks through a variable or a field to the function in it; a use stops there. */

import { hasOperator, operandsIn } from "../read/expression.ts";
import type { Expression } from "../read/facts.ts";
import { bare, type Scope } from "./code.ts";
import { lineage } from "./infer/bases.ts";
import { evaluate, receiversOf } from "./infer/evaluate.ts";
import { extensionsNamed, mayLackExtension, membersAt } from "./infer/extensions.ts";
import { bounded, remembered } from "./infer/limits.ts";
import { ownMembers } from "./infer/members.ts";
import { meaningsOf, resolveImport } from "./infer/names.ts";
import { type Frame, frameAt, isBound, type Meaning, UNKNOWN, type Use, type Value } from "./infer/values.ts";
import { missingImport, missingMember, missingName } from "./missing.ts";
import type { Definition, Missing, ReferenceKind } from "./model.ts";
import { mayMatchByName } from "./origins.ts";
import { definitionOfValue, isOverloadable, link, withCounterparts } from "./targets.ts";
import type { LinkedUse, UnlinkedUse } from "./uses-by-name.ts";
import type { Workspace } from "./workspace.ts";

type UseResolution = Pick<LinkedUse, "targets" | "isOpen" | "missing" | "isCandidate">;
type ResolutionTarget = Definition | Missing | "elsewhere" | "unknown";

const AMBIGUOUS: UseResolution = { targets: [], isOpen: true, missing: undefined, isCandidate: true };

const isDefinition = (found: ResolutionTarget): found is Definition => typeof found === "object" && "kind" in found;
const isMissing = (found: ResolutionTarget): found is Missing => typeof found === "object" && "doubt" in found;

/** How each kind of use looks up its name. An import or an export takes every meaning, and a base the first that it finds. */
const LOOKUPS: Record<ReferenceKind, Use[]> = {
  call: ["call"],
  read: ["value"],
  write: ["value"],
  key: ["value"],
  override: ["value"],
  type: ["type"],
  base: ["type", "value"],
  import: ["value", "type", "call"],
  export: ["value", "type"],
};

export function resolveUse(
  workspace: Workspace,
  { file, at, kind, target, call, isMethod }: UnlinkedUse,
): UseResolution {
  const frame = frameAt(workspace, file, at);
  const found = lookUp(bare(target), call?.use ?? (isMethod ? "call" : kind), frame);
  const definitions = found.filter(isDefinition);
  // A field that overrides nothing is simply new, so no name is missing.
  if (kind === "override")
    return { targets: [...new Set(definitions)], isOpen: false, missing: undefined, isCandidate: false };

  // Of several overloads, a call uses only the one that its arguments choose, if they do.
  const isChosenByCall = (each: Definition): boolean =>
    isOverloadable(each) && (file.rules.overloads || file.rules.dispatch !== undefined || each.kind !== "function");
  const reached = call
    ? [...definitions.filter((each) => !isChosenByCall(each)), ...link(workspace, call).targets]
    : definitions;
  const targets = withCounterparts(workspace, reached);
  // With no arguments to choose by, any of several overloads may be meant.
  const isOverloaded = targets.length > withCounterparts(workspace, targets.slice(0, 1)).length;
  const namesMethod = isMethod || (kind === "read" && targets.every(isOverloadable));
  if (namesMethod && file.rules.overloads && isOverloaded) return AMBIGUOUS;
  // The extensions of a library's type are not among what was found.
  const mayBeExtension = call && extensionsNamed(workspace, call.name, file).length > 0 && link(workspace, call).isOpen;
  const isUndecided = targets.length === 0 && (definitions.length > 0 || mayBeExtension === true);
  const isOpen = isUndecided || found.length === 0 || found.some((each) => each === "unknown" || isMissing(each));
  const isLost = targets.length === 0 && found.every(isMissing);
  const missing = isLost ? found[0] : missingLibraryType(bare(target), kind, frame);
  return { targets, isOpen, missing, isCandidate: isOpen && mayMatchByName(target, frame) };
}

/** Inference knows the standard collections by name alone, but the language may want them imported. */
function missingLibraryType(name: Expression, kind: ReferenceKind, frame: Frame): Missing | undefined {
  const { file } = frame.scope;
  const { library, ambientFiles } = file.rules;
  if (typeof name !== "string" || !library.shapes.has(name) || library.builtins.has(name)) return undefined;
  const meanings = LOOKUPS[kind].flatMap((use) => meaningsOf(name, frame, use));
  const isUnbound = meanings.every((meaning) => !isBound(meaning) && meaning.kind === "foreign");
  return isUnbound && !ambientFiles?.(name, file, frame.workspace).length ? missingName(name, frame) : undefined;
}

function lookUp(reference: Expression, kind: ReferenceKind, frame: Frame): ResolutionTarget[] {
  if (kind === "key" && frame.scope.file.rules.keywordArguments) return resolveKeyword(reference, frame);
  const attempts = LOOKUPS[kind].map((use) => resolveReference(reference, frame, use));
  const successes = attempts.filter((found) => found.some((each) => isDefinition(each) || each === "elsewhere"));
  const [first] = successes;
  if (!first) return attempts.flat();
  return kind === "base" ? first : successes.flat();
}

function resolveReference(reference: Expression, frame: Frame, use: Use): ResolutionTarget[] {
  return bounded<ResolutionTarget[]>(["unknown"], () => {
    if (typeof reference === "string") return resolveName(reference, frame, use);
    if (!Array.isArray(reference)) return ["elsewhere"];
    const [operator, operand] = reference;
    switch (operator) {
      case "await":
      case "import":
        return [unresolvedImport(reference, "", frame) ?? "elsewhere"];
      case ".": {
        const [, owner, name] = reference;
        const lost = unresolvedImport(owner, name, frame);
        return lost ? [lost] : resolveMember(receiversOf(owner, frame), name, frame, use);
      }
      case "|": {
        const choices = operandsIn(reference).flatMap((choice) => resolveReference(choice, frame, use));
        return choices.every(isMissing) ? choices : choices.filter((each) => !isMissing(each));
      }
      case "scope":
        return [frame.scope.file.scope(operand).definition ?? "elsewhere"];
      default:
        return ["elsewhere"];
    }
  });
}

function resolveName(name: string, frame: Frame, use: Use): ResolutionTarget[] {
  const meanings = meaningsOf(name, frame, use);
  if (meanings === UNKNOWN) return [missingName(name, frame)];
  if (meanings.length === 0) return ["elsewhere"];
  return meanings.flatMap((meaning) => {
    // A type test narrows a variable, which is still the same variable.
    const test = isBound(meaning) && meaning.binding.kind === "narrowed" ? meaning.binding : undefined;
    if (test) return resolveReference(name, frameAt(frame.workspace, test.scope.file, test.at), use);
    return definitionsOfMeaning(frame.workspace, meaning, use);
  });
}

function unresolvedImport(module: Expression, name: string, frame: Frame): Missing | undefined {
  if (!Array.isArray(module)) return undefined;
  // A module may be awaited, or stand last after the export that would take its place.
  if (module[0] === "await" || module[0] === "|") return unresolvedImport(module.at(-1) as Expression, name, frame);
  if (module[0] !== "import") return undefined;
  const { workspace, scope } = frame;
  const [, specifier] = module;
  return resolveImport(workspace, scope.file, specifier) ? undefined : missingImport(name, scope.file, specifier);
}

function resolveMember(receivers: readonly Value[], name: string, frame: Frame, use: Use): ResolutionTarget[] {
  if (receivers.length === 0) return ["unknown"];
  // A library's type may be given a property of ours.
  const mayBeExtended = use === "value" && extensionsNamed(frame.workspace, name, frame.scope.file).length > 0;
  const own = receivers.filter((receiver) => mayBeExtended || (receiver.kind !== "foreign" && !("items" in receiver)));
  const mayHaveLostIt = use === "call" && receivers.every((receiver) => mayLackExtension(frame, receiver, name));
  if (own.length === 0) return [mayHaveLostIt ? missingMember(receivers, name, frame) : "elsewhere"];
  const meanings = own.flatMap((receiver) => membersAt(frame, receiver, name, use));
  if (meanings.length === 0) return [missingMember(receivers, name, frame)];
  return meanings.flatMap((meaning) => definitionsOfMeaning(frame.workspace, meaning, use));
}

/** A keyword names a field where a class is called that has no such parameter, or a library's function that takes one. */
function resolveKeyword(reference: Expression, frame: Frame): ResolutionTarget[] {
  if (!hasOperator(reference, ".")) return ["unknown"];
  const [, callee, name] = reference;
  return bounded<ResolutionTarget[]>(["unknown"], () => {
    const callees = evaluate(callee, frame, "call");
    if (callees.some((each) => hasParameter(frame.workspace, each, name))) return ["elsewhere"];
    const holders = callees.flatMap((each) => {
      if (each.kind === "native") return each.parameter?.(0) ?? UNKNOWN;
      // A function that takes any keyword may pass it on to any class.
      return each.kind === "function" || each.kind === "instance" ? UNKNOWN : [each];
    });
    return resolveMember(holders, name, frame, "value");
  });
}

/** A constructor may pass a keyword on to that of a base. */
function hasParameter(workspace: Workspace, callee: Value, name: string): boolean {
  const takesIt = (scope: Scope | undefined): boolean => {
    const { names = [], required = [], optional = [] } = scope?.row.takes ?? {};
    return [names, required, optional].some((keywords) => keywords.includes(name));
  };
  if (callee.kind !== "class") return callee.kind === "function" && takesIt(callee.scope);
  const { construct = "" } = callee.scope.file.rules.protocol;
  return lineage(workspace, callee)
    .flatMap(({ scope }) => ownMembers(workspace, scope, construct, "call"))
    .some(({ definition }) => definition && takesIt(workspace.scopeOf(definition)));
}

function definitionsOfMeaning(workspace: Workspace, meaning: Meaning, use: Use): ResolutionTarget[] {
  if (!isBound(meaning)) return [definitionOfValue(meaning)];
  const { binding } = meaning;
  const definition = binding.field ?? binding.definition;
  if (definition) return [definition];
  // The keys that an index type allows may be computed from the fields of a type of ours.
  if (binding.scope.names?.get(".[]")?.includes(binding)) return ["unknown"];
  if (binding.kind !== "alias") return ["elsewhere"];
  const { file } = binding.scope;
  return remembered<ResolutionTarget[]>(file.inferred, `named ${use}`, binding, [], () =>
    resolveReference(binding.value, frameAt(workspace, file, binding.at), use),
  );
}
