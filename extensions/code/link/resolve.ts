/** Which definitions a use names. A call looks through a variable or a field to the function in it; a use stops there. */
import type { Expression } from "../read/facts.ts";
import { bare } from "./code.ts";
import { evaluate, receiversOf } from "./infer/evaluate.ts";
import { bounded, remembered } from "./infer/limits.ts";
import { findMember } from "./infer/members.ts";
import { meaningsOf, resolveImport } from "./infer/names.ts";
import { type Frame, frameAt, isScoped, type Meaning, UNKNOWN, type Use, type Value } from "./infer/values.ts";
import { missingImport, missingMember, missingName } from "./missing.ts";
import type { Definition, Missing, ReferenceKind } from "./model.ts";
import { mayMatchByName } from "./origins.ts";
import { link } from "./targets.ts";
import type { LinkedUse, Mention } from "./uses-by-name.ts";
import type { Workspace } from "./workspace.ts";

type Resolved = Pick<LinkedUse, "targets" | "isOpen" | "missing" | "isCandidate">;
type Found = Definition | Missing | "elsewhere" | "unknown";

const AMBIGUOUS: Resolved = { targets: [], isOpen: true, missing: undefined, isCandidate: true };

const isDefinition = (found: Found): found is Definition => typeof found === "object" && "kind" in found;
const isMissing = (found: Found): found is Missing => typeof found === "object" && "doubt" in found;

/** As what each kind of use looks its name up. An import or an export takes both meanings, and a base the first that it finds. */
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

export function resolve(workspace: Workspace, { file, at, kind, target, call, isMethod }: Mention): Resolved {
  const frame = frameAt(workspace, file, at);
  const reference = bare(target);
  const attempts = LOOKUPS[isMethod ? "call" : kind].map((use) =>
    kind === "key" && !isMethod ? keyed(reference, frame) : named(reference, frame, use),
  );
  const successes = attempts.filter((found) => found.some((each) => isDefinition(each) || each === "elsewhere"));
  const found = (successes.length > 0 ? successes.slice(0, kind === "base" ? 1 : undefined) : attempts).flat();

  const called = call && link(workspace, call);
  // Of several overloads, a call uses only the one that its arguments choose.
  const direct = found.filter(isDefinition).filter(({ kind }) => !called || !isOverloadable(kind));
  const targets = [...new Set([...direct, ...(called?.targets ?? [])])];
  if (kind === "override") return { targets, isOpen: false, missing: undefined, isCandidate: false };
  // With no arguments to choose by, any of several overloads may be meant.
  if (isMethod && file.rules.overloads && targets.length > 1) return AMBIGUOUS;
  const isUndecided = called?.isOpen && targets.length === 0 && found.some(isDefinition);
  const isOpen = isUndecided || found.length === 0 || found.some((each) => each === "unknown" || isMissing(each));
  const missing = targets.length === 0 && found.every(isMissing) ? found[0] : undefined;
  return { targets, isOpen, missing, isCandidate: isOpen && mayMatchByName(target, frame) };
}

function isOverloadable(kind: Definition["kind"]): boolean {
  return kind === "method" || kind === "constructor";
}

function named(reference: Expression, frame: Frame, use: Use): Found[] {
  return bounded<Found[]>(["unknown"], () => {
    if (typeof reference === "string") return plain(reference, frame, use);
    if (!Array.isArray(reference)) return ["elsewhere"];
    switch (reference[0]) {
      case "await":
      case "import":
        return [unresolvedImport(reference, "", frame) ?? "elsewhere"];
      case ".": {
        const [, owner, name] = reference;
        const lost = unresolvedImport(owner, name, frame);
        return lost ? [lost] : members(receiversOf(owner, frame), name, frame, use);
      }
      case "|": {
        const choices = (reference.slice(1) as Expression[]).flatMap((choice) => named(choice, frame, use));
        return choices.every(isMissing) ? choices : choices.filter((each) => !isMissing(each));
      }
      case "scope":
        return [frame.scope.file.scope(reference[1]).definition ?? "elsewhere"];
      default:
        return ["elsewhere"];
    }
  });
}

function plain(name: string, frame: Frame, use: Use): Found[] {
  const meanings = meaningsOf(name, frame, use);
  if (meanings === UNKNOWN) return [missingName(name, frame)];
  if (meanings.length === 0) return ["elsewhere"];
  return meanings.flatMap((meaning) => {
    // A test tells more about a variable, which stays the same one.
    const test = "binding" in meaning && meaning.binding.kind === "narrowed" ? meaning.binding : undefined;
    if (test) return named(name, frameAt(frame.workspace, test.scope.file, test.at), use);
    return behind(frame.workspace, meaning, use);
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

function members(receivers: readonly Value[], name: string, { workspace }: Frame, use: Use): Found[] {
  if (receivers.length === 0) return ["unknown"];
  const meanings = receivers.flatMap((receiver) => {
    const isLibrary = receiver.kind === "foreign" || "items" in receiver;
    return isLibrary ? [receiver] : findMember(workspace, receiver, name, use);
  });
  if (meanings.length === 0) return [missingMember(workspace, receivers, name)];
  return meanings.flatMap((meaning) => behind(workspace, meaning, use));
}

/** Among the arguments of a call, a key names a field only if a class is called that has no parameter of that name. */
function keyed(reference: Expression, frame: Frame): Found[] {
  if (!Array.isArray(reference) || reference[0] !== ".") return named(reference, frame, "value");
  const [, owner, name] = reference;
  const isCallee = frame.scope.file.rules.keywordArguments;
  const isParameter = (holder: Value): boolean => {
    if (holder.kind !== "class") return holder.kind === "function";
    const { construct = "" } = holder.scope.file.rules.protocol;
    return findMember(frame.workspace, holder, construct, "call").some((meaning) => {
      const definition = "binding" in meaning ? meaning.binding.definition : undefined;
      return definition && frame.workspace.scopeOf(definition)?.names?.has(name);
    });
  };
  return bounded<Found[]>(["unknown"], () => {
    const holders = evaluate(owner, frame, isCallee ? "call" : "value").flatMap((holder) =>
      holder.kind === "native" ? (holder.parameter?.(0) ?? UNKNOWN) : holder,
    );
    return holders.some(isParameter) ? ["elsewhere"] : members(holders, name, frame, "value");
  });
}

function behind(workspace: Workspace, meaning: Meaning, use: Use): Found[] {
  if (!("binding" in meaning)) {
    if (meaning.kind === "unknown") return ["unknown"];
    return [(isScoped(meaning) && meaning.kind !== "instance" && meaning.scope.definition) || "elsewhere"];
  }
  const { binding } = meaning;
  const definition = binding.field ?? binding.definition;
  if (definition) return [definition];
  // The keys that an index type allows may be computed from the fields of a type of ours.
  if (binding.scope.names?.get(".[]")?.includes(binding)) return ["unknown"];
  if (binding.kind !== "alias") return ["elsewhere"];
  const { file } = binding.scope;
  return remembered<Found[]>(file.inferred, `named ${use}`, binding, [], () =>
    named(binding.value, frameAt(workspace, file, binding.at), use),
  );
}
