/** Where a chain of members and calls starts. What starts in a library is no namesake of ours. */
import type { Expression } from "../read/facts.ts";
import { type Binding, bare } from "./code.ts";
import { evaluate, refer } from "./infer/evaluate.ts";
import { bounded } from "./infer/limits.ts";
import { resolveImport } from "./infer/names.ts";
import { type Frame, frameAt, frameOf, isKnown, type Value } from "./infer/values.ts";

/** `outside` is an import that leads to nothing in the workspace, and `library` one that is known to be a library's. */
type Origin = "library" | "outside" | "other";

/** Whether a use of unknown target may mean any definition of its name. */
export function mayMatchByName(use: Expression, frame: Frame): boolean {
  const reference = bare(use);
  const [operator, receiver] = Array.isArray(reference) ? reference : [];
  const isOnSuper = operator === "." && Array.isArray(receiver) && receiver[0] === "super";
  return !isOnSuper && originOf(reference, frame, "as written") !== "library";
}

/** Whether a receiver is made by something from outside the workspace, or has a type from there. */
export function comesFromOutside(receiver: Expression, frame: Frame): boolean {
  return originOf(receiver, frame, "through variables") !== "other";
}

type Depth = "as written" | "through variables";

function originOf(expression: Expression, frame: Frame, depth: Depth): Origin {
  return bounded<Origin>("other", () => {
    if (typeof expression === "number") return ofCall(expression, frame, depth);
    if (typeof expression === "string") return ofName(expression, frame, depth);
    switch (expression?.[0]) {
      case "import":
        return ofImport(expression[1], frame);
      case ".": {
        const isOwnField = Array.isArray(expression[1]) ? expression[1][0] === "this" : isOurs(expression[1], frame);
        return isOwnField ? ofName(expression, frame, depth) : originOf(expression[1], frame, depth);
      }
      case "|":
        return common((expression.slice(1) as Expression[]).map((choice) => originOf(choice, frame, depth)));
      case "is":
      case "new":
      case "await":
        return originOf(expression[1], frame, depth);
      case "parameter": {
        const scope = frame.scope.file.scope(expression[1]);
        return originOf(scope.row.parameters?.[expression[2]] ?? null, frameOf(frame.workspace, scope), depth);
      }
      default:
        return "other";
    }
  });
}

function ofImport(specifier: string, { workspace, scope: { file } }: Frame): Origin {
  const module = resolveImport(workspace, file, specifier);
  if (typeof module === "object") return "other";
  return module === "foreign" || file.rules.isLibrary?.(specifier, workspace) ? "library" : "outside";
}

/** A library may hand back what it is given, or an instance of a type that it is given. */
function ofCall(index: number, frame: Frame, depth: Depth): Origin {
  const call = frame.scope.file.calls[index];
  if (!call) return "other";
  const origin = originOf(bare(call.callee), frame, depth);
  if (origin === "other") return origin;
  const mayBeOurs = (given: Expression): boolean => given !== null && !evaluate(given, frame).every(isForeign);
  const hasTypeArguments = Array.isArray(call.callee) && call.callee[0] === "<>";
  return hasTypeArguments || call.args.some(mayBeOurs) ? "outside" : origin;
}

function ofName(reference: Expression, frame: Frame, depth: Depth): Origin {
  const ofBinding = ({ kind, value, scope, at }: Binding): Origin => {
    if (kind !== "alias" && depth === "as written") return "other";
    const origin = originOf(value, frameAt(frame.workspace, scope.file, at), depth);
    // A variable that a library filled from our own values, as `copy(user)` does, may well hold one of ours.
    return kind === "value" && origin === "outside" && typeof value === "number" && isGivenAny(value, scope)
      ? "other"
      : origin;
  };
  return common(
    refer(reference, frame, "value").map((each) => ("binding" in each ? ofBinding(each.binding) : "other")),
  );
}

function isGivenAny(call: number, { file }: Binding["scope"]): boolean {
  return file.calls[call]?.args.some((given) => given !== null) ?? false;
}

function common(origins: Origin[]): Origin {
  if (origins.length === 0 || origins.includes("other")) return "other";
  return origins.includes("outside") ? "outside" : "library";
}

const isForeign = ({ kind }: Value): boolean => kind === "foreign";

function isOurs(owner: Expression, frame: Frame): boolean {
  const values = typeof owner === "string" ? evaluate(owner, frame) : [];
  return isKnown(values) && !values.some(isForeign);
}
