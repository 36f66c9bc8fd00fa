/** The one condition that is evaluated: `if writable { router.Post(…) }`, in a function that is called with `false`. */
import type { RuntimeCall } from "../../../routes/run/call.ts";
import type { RuntimeFrame } from "../../../routes/run/frame.ts";
import type { Thunk } from "../../../routes/run/values.ts";
import { FLAG } from "./intrinsics.ts";

export function isDisabledByFlag(call: RuntimeCall): boolean {
  return isPassedAsFalse(call.named.get(FLAG));
}

/** Only parameters are followed. A variable that starts as `false` may be set from anywhere. */
function isPassedAsFalse(thunk: Thunk | undefined): boolean {
  if (!thunk?.source) return false;
  const { term, frame, at } = thunk.source;
  if (term === "false") return true;
  return typeof term === "string" && isUnchangedParameter(term, frame) && isPassedAsFalse(frame.lookUp(term, at));
}

function isUnchangedParameter(name: string, frame: RuntimeFrame | undefined): boolean {
  if (!frame || frame.all(name).length > 0) return false;
  return frame.block.parameters?.some(([each]) => each === name) || isUnchangedParameter(name, frame.parent);
}
