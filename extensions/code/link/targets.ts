/** Which definitions a call reaches. */
import type { Expression } from "../read/facts.ts";
import { bare, type Call } from "./code.ts";
import { evaluate, refer, valuesOf } from "./infer/evaluate.ts";
import { bounded, remembered } from "./infer/limits.ts";
import { type Frame, frameAt, isKnown, isScoped, type Meaning, UNKNOWN } from "./infer/values.ts";
import type { Definition } from "./model.ts";
import { comesFromOutside } from "./origins.ts";
import { bestOverloads } from "./overloads.ts";
import type { Workspace } from "./workspace.ts";

export interface Link {
  targets: Definition[];
  /** Whether the call may also reach something that we could not work out. */
  isOpen: boolean;
}

const OPEN: Link = { targets: [], isOpen: true };
const ELSEWHERE: Link = { targets: [], isOpen: false };

export function link(workspace: Workspace, call: Call): Link {
  return remembered(call.file.inferred, "link", call, OPEN, () => {
    const frame = frameAt(workspace, call.file, call.at);
    const callee = bare(call.callee);
    const reached = reach(callee, frame);
    const targets = [...new Set(reached.filter((each) => typeof each === "object"))];
    const isOpen = reached.length === 0 || reached.includes("unknown");
    if (targets.length === 0 && !isOpen) return ELSEWHERE;
    if (targets.length === 0) {
      const only = onlyMethod(call, callee, frame);
      return only.length > 0 ? { targets: only, isOpen } : OPEN;
    }
    if (!call.file.rules.overloads || targets.length < 2) return { targets, isOpen };
    const best = bestOverloads(targets, call, frame);
    return best.length === 1 ? { targets: best, isOpen } : OPEN;
  });
}

type Reached = Definition | "elsewhere" | "unknown";

function reach(reference: Expression, frame: Frame): Reached[] {
  if (Array.isArray(reference) && reference[0] === "|") {
    return (reference.slice(1) as Expression[]).flatMap((choice) => reach(choice, frame));
  }
  const follow = (meaning: Meaning): Reached[] => definitionsBehind(frame.workspace, meaning);
  return bounded<Reached[]>(["unknown"], () => refer(reference, frame, "call").flatMap(follow));
}

function definitionsBehind(workspace: Workspace, meaning: Meaning): Reached[] {
  if (!("binding" in meaning)) {
    if (meaning.kind === "unknown") return ["unknown"];
    return [(isScoped(meaning) && meaning.kind !== "instance" && meaning.scope.definition) || "elsewhere"];
  }
  const { binding } = meaning;
  if (binding.kind === "alias") {
    const { file } = binding.scope;
    const follow = (): Reached[] => reach(binding.value, frameAt(workspace, file, binding.at));
    const behind = remembered(file.inferred, "behind", binding, [], follow);
    // A wrapper that has a name of its own is reached together with what it wraps.
    return binding.definition ? [binding.definition, ...behind.filter((each) => typeof each === "object")] : behind;
  }
  if (binding.definition) return [binding.definition];
  const tested = binding.kind === "narrowed" ? testedName(binding.value) : undefined;
  if (tested) return reach(tested, frameAt(workspace, binding.scope.file, binding.at));
  // What a parameter holds is decided by each caller, not by its name.
  if (Array.isArray(binding.value) && binding.value[0] === "parameter" && binding.scope.row.kind !== "class")
    return ["elsewhere"];
  const values = valuesOf(workspace, meaning, "call");
  return (values.length > 0 ? values : UNKNOWN).flatMap((value) => definitionsBehind(workspace, value));
}

/** The variable whose alternatives an expression only chooses among. */
function testedName(value: Expression): Expression | undefined {
  const isTest = Array.isArray(value) && (value[0] === "tagged" || value[0] === "untagged" || value[0] === "guarded");
  return isTest ? (value[1] as Expression) : undefined;
}

/** On a receiver of unknown type, a name that only one method in the workspace has means that method. */
function onlyMethod({ name, file }: Call, callee: Expression, frame: Frame): Definition[] {
  if (!Array.isArray(callee) || callee[0] !== "." || file.rules.library.commonMethods.has(name)) return [];
  const named = frame.workspace.named(name, file);
  const [, receiver] = callee;
  if (named.length !== 1 || named[0]?.kind !== "method" || isKnown(evaluate(receiver, frame))) return [];
  return isGenerated(receiver, frame) || comesFromOutside(receiver, frame) ? [] : named;
}

/** An attribute that its class does not declare is made at run time, and so may be the methods on it. */
function isGenerated(receiver: Expression, frame: Frame): boolean {
  return (
    Array.isArray(receiver) && receiver[0] === "." && evaluate(receiver[1], frame).some(({ kind }) => kind === "class")
  );
}
