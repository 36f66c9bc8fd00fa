/** Which methods override which, as a mapping may be written on any version of its method. */
import { nameOf } from "../../../read/sketch.ts";
import { ownMethodsOf } from "../../../routes/run/classes.ts";
import type { Class, Closure } from "../../../routes/run/values.ts";

/** Each method that the class has, followed by those that it overrides. */
export function methodsWithOverridden(lineage: Class[]): Closure[][] {
  const groups: Closure[][] = [];
  for (const method of lineage.flatMap(ownMethodsOf)) {
    const group = groups.find(([first]) => first && overrides(first, method));
    if (group) group.push(method);
    else groups.push([method]);
  }
  return groups;
}

function overrides(method: Closure, inherited: Closure): boolean {
  if (method.block.name !== inherited.block.name || method.frame === inherited.frame) return false;
  const own = parameterTypesOf(method);
  const theirs = parameterTypesOf(inherited);
  return own.length === theirs.length && theirs.every((type, at) => isTypeVariable(type) || own[at] === type);
}

function parameterTypesOf({ block }: Closure): string[] {
  return (block.parameters ?? []).map(([, type]) => nameOf(type));
}

/** Tells a type variable by the convention of `T` and `ID`. */
function isTypeVariable(name: string): boolean {
  return /^[A-Z][A-Z\d_]*$/.test(name);
}
