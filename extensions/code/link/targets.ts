/** Which definitions a call reaches. */

import { hasOperator, operandsIn } from "../read/expression.ts";
import type { Expression } from "../read/facts.ts";
import { bare, type Call } from "./code.ts";
import { onlyMethod } from "./guesses.ts";
import { prepare } from "./infer/calls.ts";
import { refer, valuesOf } from "./infer/evaluate.ts";
import { bounded, remembered } from "./infer/limits.ts";
import { ownMembers } from "./infer/members.ts";
import { partsOf } from "./infer/namespaces.ts";
import { bestOverloads, TIE } from "./infer/overloads.ts";
import { type Frame, frameAt, isBound, isScoped, type Meaning, UNKNOWN, type Use, type Value } from "./infer/values.ts";
import type { Definition } from "./model.ts";
import type { Workspace } from "./workspace.ts";

export interface Link {
  targets: Definition[];
  /** Whether the call may also reach something that we could not work out. */
  isOpen: boolean;
}

const OPEN: Link = { targets: [], isOpen: true };
const ELSEWHERE: Link = { targets: [], isOpen: false };

/** The definitions that one call reaches. The result is remembered until the next edit. */
export function link(workspace: Workspace, call: Call): Link {
  return remembered(call.file.inferred, "link", call, OPEN, () => {
    const frame = frameAt(workspace, call.file, call.at);
    const callee = bare(call.callee);
    const named = reach(callee, frame, call.use);
    const reached = chosenAmong(named, call, frame);
    const targets = reached.filter((each) => typeof each === "object");
    const isOpen = reached.length === 0 || reached.includes("unknown");
    if (targets.length > 0) return { targets: withCounterparts(workspace, targets), isOpen };
    if (!isOpen) return ELSEWHERE;
    const only = onlyMethod(call, callee, frame);
    return only ? { targets: [only], isOpen } : OPEN;
  });
}

/** Lists each call or use under every definition that it reaches. */
export function groupByTarget<T extends Pick<Link, "targets">>(links: T[]): Map<Definition, T[]> {
  const byTarget = new Map<Definition, T[]>();
  for (const each of links) {
    for (const target of each.targets) {
      const group = byTarget.get(target);
      if (group) group.push(each);
      else byTarget.set(target, [each]);
    }
  }
  return byTarget;
}

/** Each definition once, with the other places where it is written, such as its declaration. */
export function withCounterparts(workspace: Workspace, definitions: Definition[]): Definition[] {
  const counterpartsOf = (each: Definition): Definition[] =>
    workspace.files.get(each.path)?.rules.counterpartsOf?.(each, workspace) ?? [];
  return [...new Set(definitions.flatMap((each) => [each, ...counterpartsOf(each)]))];
}

/** Leaves out the functions that the arguments do not choose. A tie chooses none. */
function chosenAmong(named: Reached[], call: Call, frame: Frame): Reached[] {
  const { dispatch, overloads } = call.file.rules;
  if (!dispatch && !(overloads && named.some(isOverloadable))) return named;
  const { callees, isDecided } = prepare(frame.workspace, call);
  if (!isDecided) return named;
  if (callees.includes(TIE)) return ["unknown"];
  const meant = callees.flatMap((callee) => definitionsBehind(frame.workspace, callee));
  return [...meant, ...named.filter((each) => typeof each === "object" && !isOverloadable(each))];
}

export function isOverloadable(reached: Reached): boolean {
  return typeof reached === "object" && ["function", "method", "constructor", "macro"].includes(reached.kind);
}

/** The constructors that a call of this type may run. Where they have overloads, the arguments choose. */
export function constructorsRun(workspace: Workspace, call: Call): Definition[] | undefined {
  const { overloads, protocol } = call.file.rules;
  if (!overloads) return undefined;
  const { callees, given, frame } = prepare(workspace, call);
  const types = callees.filter(isScoped).filter(({ kind }) => kind === "class");
  const constructors = types
    .flatMap(({ scope }) => partsOf(workspace, scope))
    .flatMap((part) => ownMembers(workspace, part, protocol.construct ?? protocol.delegate ?? "", "call"))
    .flatMap((binding) => valuesOf(workspace, { binding, env: undefined }, "call"))
    .filter(isScoped);
  if (constructors.length < 2) return undefined;
  const best = bestOverloads(constructors, { call, given, frame }).flatMap(({ scope }) => scope.definition ?? []);
  return best.length > 0 ? withCounterparts(workspace, best) : undefined;
}

/** `elsewhere` is known to be no definition of the workspace, while `unknown` may be one. */
type Reached = Definition | "elsewhere" | "unknown";

/** What a name or a member access leads to, through any aliases and variables. */
export function reach(reference: Expression, frame: Frame, use: Use = "call"): Reached[] {
  if (hasOperator(reference, "|")) {
    return operandsIn(reference).flatMap((choice) => reach(choice, frame, use));
  }
  const follow = (meaning: Meaning): Reached[] => definitionsBehind(frame.workspace, meaning);
  return bounded<Reached[]>(["unknown"], () => refer(reference, frame, use).flatMap(follow));
}

/** The function or the type that a value is. An instance, or a value from a library, has no definition here. */
export function definitionOfValue(value: Value): Reached {
  if (value.kind === "unknown") return "unknown";
  const definition = isScoped(value) && value.kind !== "instance" ? value.scope.definition : undefined;
  return definition ?? "elsewhere";
}

function definitionsBehind(workspace: Workspace, meaning: Meaning): Reached[] {
  if (!isBound(meaning)) return [definitionOfValue(meaning)];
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
  const isParameter = hasOperator(binding.value, "parameter");
  if (isParameter && binding.scope.row.kind !== "class") return ["elsewhere"];
  const values = valuesOf(workspace, meaning, "call");
  return (values.length > 0 ? values : UNKNOWN).flatMap((value) => definitionsBehind(workspace, value));
}

/** The variable whose alternatives an expression only chooses among. */
function testedName(value: Expression): Expression | undefined {
  const isTest = hasOperator(value, "tagged") || hasOperator(value, "untagged") || hasOperator(value, "guarded");
  if (!isTest) return undefined;
  const [, subject] = value;
  return subject;
}
