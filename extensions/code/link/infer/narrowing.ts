/** What a test leaves of a value's alternatives. Where it tells nothing, all of them stay. */

import { hasOperator, operandsIn } from "../../read/expression.ts";
import type { Expression } from "../../read/facts.ts";
import type { Call } from "../code.ts";
import type { Workspace } from "../workspace.ts";
import { lineage } from "./bases.ts";
import { evaluate, refer } from "./evaluate.ts";
import { bounded, remembered } from "./limits.ts";
import { findMember } from "./members.ts";
import { typeOf } from "./types.ts";
import {
  type Frame,
  frameAt,
  frameOf,
  isBound,
  isScoped,
  type Scoped,
  union,
  type Value,
  type Values,
} from "./values.ts";

/** Undefined stands for any tag. */
type Tags = (string | undefined)[];

const ANY: Tags = [undefined];

/**
 * The values whose member may have one of the tags. Where some name it, those that merely allow any tag are left out.
 */
export function tagged(values: Values, key: string, wanted: string[], { workspace }: Frame): Values {
  if (values.length < 2) return values;
  const all = values.map((value) => tagsOfMember(workspace, value, key));
  const hasWantedTag = (tags: Tags): boolean => tags.some((tag) => tag !== undefined && wanted.includes(tag));
  const isNamed = wanted.every((tag) => all.some((tags) => tags?.includes(tag)));
  return keepUnlessEmpty(values, (index) => {
    const tags = all[index];
    if (!tags || hasWantedTag(tags)) return true;
    return !isNamed && tags.includes(undefined);
  });
}

/** The values whose member may have a tag other than these. */
export function untagged(values: Values, key: string, ruledOut: string[], { workspace }: Frame): Values {
  if (values.length < 2) return values;
  const all = values.map((value) => tagsOfMember(workspace, value, key) ?? ANY);
  return keepUnlessEmpty(values, (index) => all[index]?.some((tag) => tag === undefined || !ruledOut.includes(tag)));
}

function keepUnlessEmpty(values: Values, fits: (index: number) => boolean | undefined): Values {
  const kept = values.filter((_value, index) => fits(index));
  return kept.length > 0 ? kept : values;
}

/** Undefined if it has no such member, as one half of an intersection may not. */
function tagsOfMember(workspace: Workspace, value: Value, key: string): Tags | undefined {
  const meanings = value.kind === "instance" ? findMember(workspace, value, key, "value") : [];
  const bindings = meanings.flatMap((meaning) => (isBound(meaning) ? meaning.binding : []));
  if (bindings.length === 0 || bindings.length < meanings.length) return undefined;
  return bindings.flatMap((binding) => {
    const { file } = binding.scope;
    return remembered(file.inferred, "tags", binding, ANY, () =>
      tagsOf(binding.value, frameAt(workspace, file, binding.at)),
    );
  });
}

/** A constant that is a member of something, such as `Kind.Circle`, has its own name for a tag. */
function tagsOf(type: Expression, frame: Frame): Tags {
  if (Array.isArray(type)) {
    const [operator, operand] = type;
    if (operator === "literal") return [operand];
    if (operator === "is") return tagsOf(operand, frame);
    if (operator === "|") return operandsIn(type).flatMap((choice) => tagsOf(choice, frame));
    if (operator === "typeof") {
      if (!hasOperator(operand, ".")) return ANY;
      const [, , name] = operand;
      return [name];
    }
    if (operator !== ".") return ANY;
  }
  if (type === frame.scope.file.rules.protocol.nothing) return [""];
  return bounded(ANY, () => {
    const [meaning] = refer(type, frame, "type");
    const field = meaning && isBound(meaning) ? meaning.binding.field : undefined;
    if (field?.kind === "enum member") return [field.name];
    const [alias] = evaluate(type, frame, "type").filter(isScoped);
    const aliased = alias?.scope.row.kind === "alias" ? alias.scope.row.returns : undefined;
    return alias && aliased ? tagsOf(aliased, frameOf(frame.workspace, alias.scope)) : ANY;
  });
}

/** What `values` are once a call has returned true for them. */
export function guarded(values: Values, call: Call, frame: Frame): Values {
  const guards = evaluate(call.callee, frame, "call").filter(isScoped);
  const types = union(guards, ({ scope, env }) =>
    typeOf(scope.row.guards ?? null, frameOf(frame.workspace, scope, env)),
  ).filter(isScoped);
  if (types.length === 0) return values;
  const common = values.filter((value) => isScoped(value) && types.some(({ scope }) => scope === value.scope));
  if (common.length > 0) return common;
  // Of a single type, the value stays an instance too, so that it keeps the members which the guard's type lacks.
  return values.length === 1 && !types.some((type) => extendsAny(type, values, frame)) ? [...types, ...values] : types;
}

function extendsAny(type: Scoped, values: Values, { workspace }: Frame): boolean {
  return lineage(workspace, type).some(({ scope }) => values.some((value) => isScoped(value) && value.scope === scope));
}
