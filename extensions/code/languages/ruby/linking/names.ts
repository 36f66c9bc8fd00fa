/** What a plain name means. The common rules answer only for local variables. */
import { type Frame, type Meaning, UNKNOWN, type Use, type Values } from "../../../link/infer/values.ts";
import type { Lookup } from "../../../link/rules.ts";
import { INFERRED, isConstantName, OUTSIDE, ROOT, TOP_LEVEL } from "../keys.ts";
import { constantAt, constantOutside, externalConstant, inferredConstant, namespace } from "./constants.ts";
import { topLevelMethods } from "./methods.ts";

export function lookUp({ name, use, frame }: Lookup): readonly Meaning[] | undefined {
  if (name === ROOT) return [namespace(frame.workspace, TOP_LEVEL)];
  if (name === INFERRED) return moduleWith((inner) => orUnknown(inferredConstant(frame, inner)));
  if (name === OUTSIDE) return moduleWith((inner, how) => orExternal(constantOutside(frame, inner), inner, how, frame));
  const constants = isConstantName(name) ? orExternal(constantAt(frame, name), name, use, frame) : [];
  if (constants.length > 0) return constants;
  return use === "call" ? orUnknown(topLevelMethods(frame, name, false)) : undefined;
}

function moduleWith(member: (name: string, use: Use) => readonly Meaning[]): Values {
  return [{ kind: "module", module: { paths: [], member } }];
}

function orUnknown(found: readonly Meaning[]): readonly Meaning[] {
  return found.length > 0 ? found : UNKNOWN;
}

function orExternal(found: Meaning[], name: string, use: Use, { workspace }: Frame): readonly Meaning[] {
  return found.length > 0 ? found : externalConstant(workspace, name, use);
}
