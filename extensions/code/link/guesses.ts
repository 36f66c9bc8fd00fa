/** The one link that is made without knowing the receiver, and the cases in which it is withheld. */
import { hasOperator, objectOf } from "../read/expression.ts";
import type { Expression } from "../read/facts.ts";
import type { Call, Scope } from "./code.ts";
import { prepare } from "./infer/calls.ts";
import { evaluate } from "./infer/evaluate.ts";
import { bestOverloads, canTake } from "./infer/overloads.ts";
import { type Frame, isKnown, UNKNOWN } from "./infer/values.ts";
import type { Definition } from "./model.ts";
import { comesFromOutside } from "./origins.ts";

/** On a receiver of unknown type, a name that only one method in the workspace has means that method. */
export function onlyMethod(call: Call, callee: Expression, frame: Frame): Definition | undefined {
  const { name, file } = call;
  if (!hasOperator(callee, ".") || file.rules.library.commonMethods.has(name)) return undefined;
  const { workspace } = frame;
  const [method, ...namesakes] = workspace.named(name, file);
  if (!method || namesakes.length > 0) return undefined;
  const [, receiver] = callee;
  const scope = workspace.files.get(method.path)?.sharedScopes.findLast(({ definition }) => definition === method);
  if (isKnown(evaluate(receiver, frame))) return undefined;
  if (scope?.row.traits?.includes("extension")) return mayBeExtended(scope, call, frame) ? method : undefined;

  if (method.kind !== "method" || isGenerated(receiver, frame) || comesFromOutside(receiver, frame)) return undefined;
  // A method that passes its work on under its own name is far more often a wrapper than a recursion.
  const isInItsBody = method.path === file.path && method.startLine <= call.line && call.line <= method.endLine;
  const isOutOfReach = file.rules.restrictionOf?.(method).isStatic || scope?.row.traits?.includes("static");
  if (isInItsBody || isOutOfReach || scope?.file.rules.mayBeGuessed?.(method, file) === false) return undefined;
  return !scope || takesArguments(scope, call, frame) ? method : undefined;
}

/** An extension is made for receivers from outside, so where this one comes from says nothing. */
function mayBeExtended(extension: Scope, call: Call, frame: Frame): boolean {
  if (!call.file.rules.seesExtension?.(extension, frame)) return false;
  const { given } = prepare(frame.workspace, call);
  const callee = { kind: "function", scope: extension, env: { self: UNKNOWN, passesSelf: true } } as const;
  return bestOverloads([callee], { call, given, frame }).length > 0;
}

/** An attribute that its class does not declare is made at run time, and so may be the methods on it. */
function isGenerated(receiver: Expression, frame: Frame): boolean {
  const owner = objectOf(receiver);
  return owner !== undefined && evaluate(owner, frame).some(({ kind }) => kind === "class");
}

function takesArguments(method: Scope, call: Call, frame: Frame): boolean {
  const { takes, traits } = method.row;
  // What is called then is what a getter or a decorator gives, or one of several signatures.
  const hasSignatures = method.file.ownScopes.some(
    (other) => other !== method && other.definition === method.definition,
  );
  if (takes?.wrappers || traits?.includes("getter") || hasSignatures) return true;
  if (!call.file.rules.overloads) return canTake(method, call);
  const { given } = prepare(frame.workspace, call);
  return bestOverloads([{ kind: "function", scope: method, env: undefined }], { call, given, frame }).length > 0;
}
