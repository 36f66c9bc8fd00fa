/** Finds where a chain of members and calls starts. One that starts in a library is not matched to our definitions by name. */

import { callIndexOfArgument, hasOperator, objectOf, operandsIn } from "../read/expression.ts";
import type { Expression } from "../read/facts.ts";
import { type Binding, bare, type Call, referencedName, type Scope } from "./code.ts";
import { evaluate, refer } from "./infer/evaluate.ts";
import { extensionsNamed } from "./infer/extensions.ts";
import { bounded, remembered } from "./infer/limits.ts";
import { resolveImport } from "./infer/names.ts";
import { type Frame, frameAround, frameAt, frameOf, isBound, isKnown, isScoped, type Value } from "./infer/values.ts";
import { isBuiltIn, isForeignMember, isForeignName, isNowhereDefined } from "./outside.ts";
import type { Workspace } from "./workspace.ts";

/**
 * From the least foreign to the most. `outside` is what leads to nothing in the workspace, and `library` an import that
 * is known to be a library's. Either is `handed` once it has been given something of ours, which it may give back.
 */
const ORIGINS = ["other", "handed", "outside", "library"] as const;
type ValueOrigin = (typeof ORIGINS)[number];

/** `traced` also follows variables, fields and the results of our functions. */
type Depth = "as written" | "traced";

/** Whether a use of unknown target may mean any definition of its name. */
export function mayMatchByName(use: Expression, frame: Frame): boolean {
  const reference = bare(use);
  if (typeof reference === "string" && namesOnlyMethods(reference, frame)) return false;
  const isOnSuper = hasOperator(objectOf(reference), "super");
  const mayBeExtension = extensionsNamed(frame.workspace, referencedName(reference), frame.scope.file).length > 0;
  return !isOnSuper && (mayBeExtension || originOf(reference, frame, "as written") !== "library");
}

/** Where a method needs a receiver, `count(items)` is no call of one. */
function namesOnlyMethods(name: string, { workspace, scope: { file } }: Frame): boolean {
  if (!file.rules.staticTypes || file.rules.implicitThis) return false;
  const namesakes = workspace.named(name, file);
  return namesakes.length > 0 && namesakes.every(({ kind }) => kind === "method");
}

/** Whether a receiver is made by something from outside the workspace, or has a type from there. */
export function comesFromOutside(receiver: Expression, frame: Frame): boolean {
  return originOf(receiver, frame, "traced") !== "other";
}

function originOf(expression: Expression, frame: Frame, depth: Depth): ValueOrigin {
  return bounded<ValueOrigin>("other", () => {
    const { workspace, scope } = frame;
    if (typeof expression === "number") return ofCall(scope.file.calls[expression], frame, depth);
    if (typeof expression === "string") {
      return depth === "traced" && isForeignName(expression, frame) ? "outside" : ofName(expression, frame, depth);
    }
    if (expression === null) return "other";
    const [operator, operand] = expression;
    switch (operator) {
      case "import":
        return ofImport(operand, frame);
      case ".":
        return ofMember(expression, frame, depth);
      case "|":
        return ofAny(operandsIn(expression), frame, depth);
      case "is":
      case "new":
      case "await":
      case "enter":
      case "unwrap":
        return originOf(operand, frame, depth);
      case "<>":
      case "[]":
      case "each":
      case "item":
        // Whether a library's collection holds things of ours cannot be told.
        return depth === "traced" ? atMostHanded(originOf(operand, frame, depth)) : "other";
      case "parameter": {
        const [, owner, index] = expression;
        return depth === "traced" ? ofParameter(workspace, scope.file.scope(owner), index) : "other";
      }
      case "scope": {
        const member = scope.file.scope(operand);
        return depth === "traced" && member.row.traits?.includes("getter") ? ofResult(workspace, member) : "other";
      }
      default:
        return "other";
    }
  });
}

function ofImport(specifier: string, { workspace, scope: { file } }: Frame): ValueOrigin {
  const module = resolveImport(workspace, file, specifier);
  if (typeof module === "object") return "other";
  return module === "foreign" || file.rules.isLibrary?.(specifier, workspace) ? "library" : "outside";
}

function ofMember(member: [".", Expression, string], frame: Frame, depth: Depth): ValueOrigin {
  const [, owner, name] = member;
  if (depth === "traced" && isForeignMember(owner, name, frame)) return "outside";
  const isWorthAsking = depth === "traced" || typeof owner === "string" || hasOperator(owner, "this");
  const owners = isWorthAsking ? evaluate(owner, frame) : [];
  const isOurs = isKnown(owners) && !owners.some((each) => isForeign(each) || "items" in each);
  return isOurs ? ofName(member, frame, depth) : originOf(owner, frame, depth);
}

function ofCall(call: Call | undefined, frame: Frame, depth: Depth): ValueOrigin {
  if (!call) return "other";
  const callee = bare(call.callee);
  if (depth === "traced") {
    const ours = evaluate(callee, frame, call.use).filter(isScoped);
    if (ours.length > 0) return leastForeign(ours.map(({ scope }) => ofResult(frame.workspace, scope)));
    if (typeof callee === "string" && isNowhereDefined(callee, frame)) return "outside";
    // Most built-in functions that are handed something of ours, such as one that sorts, only give it back.
    if (isBuiltIn(callee, frame)) return isHandedOurs(call, frame) ? "other" : "outside";
  }
  const origin = originOf(callee, frame, depth);
  if (origin === "other") return origin;
  return call.file.rules.librariesGiveOurs || isHandedOurs(call, frame) ? "handed" : origin;
}

function isHandedOurs({ callee, args }: Call, frame: Frame): boolean {
  const hasTypeArguments = hasOperator(callee, "<>");
  return hasTypeArguments || args.some((given) => given !== null && !evaluate(given, frame).every(isForeign));
}

function ofResult(workspace: Workspace, callee: Scope): ValueOrigin {
  return remembered<ValueOrigin>(callee.file.inferred, "origin", callee, "other", () => {
    const { returns } = callee.row;
    if (returns !== undefined) return originOf(returns, frameOf(workspace, callee), "traced");
    return ofBindings(workspace, callee.names?.get("return") ?? [], "traced");
  });
}

/** An untyped parameter of a callback holds what the function that takes the callback passes. */
function ofParameter(workspace: Workspace, scope: Scope, index: number): ValueOrigin {
  const { parameters, expected } = scope.row;
  const declared = parameters?.[index] ?? null;
  if (declared !== null) return originOf(declared, frameOf(workspace, scope), "traced");
  const callIndex = callIndexOfArgument(expected);
  const call = callIndex === undefined ? undefined : scope.file.calls[callIndex];
  return call ? atMostHanded(originOf(bare(call.callee), frameAround(workspace, scope), "traced")) : "other";
}

function ofName(reference: Expression, frame: Frame, depth: Depth): ValueOrigin {
  const meanings = refer(reference, frame, "value");
  const bindings = meanings.flatMap((each) => (isBound(each) ? each.binding : []));
  if (bindings.length < meanings.length) return "other";
  // A field that is declared without a type holds what is assigned to it.
  const withAssignments = bindings.flatMap((binding) => {
    const isUntyped = binding.value === null && typeof reference !== "string";
    const members = isUntyped ? binding.scope.names?.get(`.${referencedName(reference)}`) : undefined;
    const assignments = members?.filter((other) => other !== binding) ?? [];
    return assignments.length > 0 ? assignments : binding;
  });
  return ofBindings(frame.workspace, withAssignments, depth);
}

function ofBindings(workspace: Workspace, bindings: Binding[], depth: Depth): ValueOrigin {
  const ofBinding = ({ kind, value, file, at }: Binding): ValueOrigin =>
    kind === "alias" || depth === "traced" ? originOf(value, frameAt(workspace, file, at), depth) : "other";
  return leastForeign(bindings.filter(({ value, file }) => value !== file.rules.protocol.nothing).map(ofBinding));
}

function ofAny(choices: Expression[], frame: Frame, depth: Depth): ValueOrigin {
  const values = choices.filter((choice) => choice !== frame.scope.file.rules.protocol.nothing);
  return leastForeign(values.map((choice) => originOf(choice, frame, depth)));
}

function leastForeign(origins: ValueOrigin[]): ValueOrigin {
  return ORIGINS.find((origin) => origins.includes(origin)) ?? "other";
}

const atMostHanded = (origin: ValueOrigin): ValueOrigin => (origin === "other" ? origin : "handed");
const isForeign = ({ kind }: Value): boolean => kind === "foreign";
