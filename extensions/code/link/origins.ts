/** Where a chain of members and calls starts. What starts in a library is no namesake of ours. */
import type { Expression } from "../read/facts.ts";
import { type Binding, bare, lastName } from "./code.ts";
import { evaluate, receiversOf, refer } from "./infer/evaluate.ts";
import { extensionsNamed } from "./infer/extensions.ts";
import { bounded } from "./infer/limits.ts";
import { resolveImport } from "./infer/names.ts";
import { type Frame, frameAt, frameOf, isKnown, type Value } from "./infer/values.ts";

/**
 * From the least foreign to the most. `outside` is an import that leads to nothing in the workspace, and `library` one
 * that is known to be a library's. Either is `handed` once it has been given something of ours, which it may give back.
 */
const ORIGINS = ["other", "handed", "outside", "library"] as const;
type Origin = (typeof ORIGINS)[number];

/** Whether a use of unknown target may mean any definition of its name. */
export function mayMatchByName(use: Expression, frame: Frame): boolean {
  const reference = bare(use);
  const [operator, receiver] = Array.isArray(reference) ? reference : [];
  const isOnSuper = operator === "." && Array.isArray(receiver) && receiver[0] === "super";
  const mayBeExtension = extensionsNamed(frame.workspace, lastName(reference), frame.scope.file).length > 0;
  return !isOnSuper && (mayBeExtension || originOf(reference, frame, "as written") !== "library");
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
        if (depth === "through variables" && isLibrarys(expression[1], frame)) return "outside";
        const isOwnField = Array.isArray(expression[1]) ? expression[1][0] === "this" : isOurs(expression[1], frame);
        return isOwnField ? ofName(expression, frame, depth) : originOf(expression[1], frame, depth);
      }
      case "|":
        return common((expression.slice(1) as Expression[]).map((choice) => originOf(choice, frame, depth)));
      case "is":
      case "new":
      case "await":
      case "enter":
      case "unwrap":
        return originOf(expression[1], frame, depth);
      case "<>":
      case "[]":
      case "each":
      case "item": {
        // Whether a library's collection holds things of ours cannot be told.
        const origin = originOf(expression[1], frame, depth);
        return origin === "other" || depth === "as written" ? "other" : "handed";
      }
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

function ofCall(index: number, frame: Frame, depth: Depth): Origin {
  const call = frame.scope.file.calls[index];
  if (!call) return "other";
  const origin = originOf(bare(call.callee), frame, depth);
  if (origin === "other") return origin;
  const mayBeOurs = (given: Expression): boolean => given !== null && !evaluate(given, frame).every(isForeign);
  const hasTypeArguments = Array.isArray(call.callee) && call.callee[0] === "<>";
  return hasTypeArguments || call.args.some(mayBeOurs) ? "handed" : origin;
}

function ofName(reference: Expression, frame: Frame, depth: Depth): Origin {
  const ofBinding = ({ kind, value, scope, at }: Binding): Origin => {
    if (kind !== "alias" && depth === "as written") return "other";
    return originOf(value, frameAt(frame.workspace, scope.file, at), depth);
  };
  return common(
    refer(reference, frame, "value").map((each) => ("binding" in each ? ofBinding(each.binding) : "other")),
  );
}

function common(origins: Origin[]): Origin {
  return ORIGINS.find((origin) => origins.includes(origin)) ?? "other";
}

const isForeign = ({ kind }: Value): boolean => kind === "foreign";

/** Whether a value is known to be of a library's type. Where types are declared, we know all that its collections give back. */
function isLibrarys(owner: Expression, frame: Frame): boolean {
  const values = receiversOf(owner, frame);
  const isOutside = (value: Value): boolean =>
    (value.kind === "foreign" && value.name !== "") ||
    ("items" in value && frame.scope.file.rules.staticTypes === true);
  return values.length > 0 && values.every(isOutside);
}

function isOurs(owner: Expression, frame: Frame): boolean {
  const values = typeof owner === "string" ? evaluate(owner, frame) : [];
  return isKnown(values) && !values.some(isForeign);
}
