/** What a name means where no variable has it: a member of a class around it or of its package, or what a star imports. */
import { classAt } from "../../../routes/run/classes.ts";
import type { RuntimeFrame } from "../../../routes/run/frame.ts";
import { firstFound, runtimeMemberOf } from "../../../routes/run/members.ts";
import type { RuntimeValue, Thunk } from "../../../routes/run/values.ts";
import { filesDefining, packageOf } from "../packages.ts";
import { ON_DEMAND } from "./prefilter.ts";

export function globalNamed(name: string, frame: RuntimeFrame): Thunk | undefined {
  const { file } = frame.unit;
  const owners: RuntimeValue[] = [];
  let outer = frame;
  for (; outer.parent; outer = outer.parent) {
    if (outer.block.kind === "class") owners.push(classAt(outer.parent, outer.block));
  }
  const definers = frame.program.workspace.definers(name);
  if (definers.length === 0) return undefined;
  const neighbours = filesDefining(frame.program.workspace, packageOf(file) ?? "", name);
  const imported = (): Thunk[] => outer.all(ON_DEMAND).filter(({ value }) => value?.kind !== "foreign");
  return (
    firstFound(owners, (owner) => runtimeMemberOf(owner, name, frame)) ??
    firstFound(neighbours, ({ path }) => frame.program.module(path)?.last(name)) ??
    firstFound(imported(), ({ value }) => runtimeMemberOf(value, name, frame))
  );
}
