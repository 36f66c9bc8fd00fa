/** The methods that the workspace adds to the classes of Ruby and of its gems. */

import { words } from "../../../../text.ts";
import type { Value } from "../../../link/infer/values.ts";
import type { Workspace } from "../../../link/workspace.ts";
import { singletonOf } from "../keys.ts";
import { definitionsNamed } from "./holders.ts";
import { inheritedMethods } from "./methods.ts";

/** The classes of literals. The reader does not tell them apart, so a literal may be of any. */
const LITERALS = [
  ...words("String Symbol Integer Float Numeric Array Hash Range Regexp Enumerable TrueClass FalseClass"),
];
/** Their instances are made to be given methods, or pass calls on to another object. */
const OPEN_CLASSES = words("Object BasicObject SimpleDelegator WeakRef");

/** Whether a call on a library's object may reach a method of ours. */
export function isPatched(workspace: Workspace, receiver: Value, method: string): boolean {
  const namesakes = [...definitionsNamed(workspace, method).keys()];
  if (namesakes.length === 0) return false;
  const type = receiver.kind === "foreign" ? receiver.name : "";
  if (OPEN_CLASSES.has(type) || namesakes.some((each) => each.split(".").at(-2) === type)) return true;
  const holders = type ? [type, singletonOf(type)] : LITERALS;
  return holders.some((holder) => inheritedMethods(workspace, holder, method).length > 0);
}
