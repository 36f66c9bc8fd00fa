/** The model's own JavaScript, evaluated in a paused frame. V8 refuses whatever could change the server. */
import type { Protocol } from "devtools-protocol";
import type { Inspector } from "./inspector.ts";

const TIMEOUT_MS = 200;
const SIDE_EFFECT = /^EvalError: Possible side-effect/;

export type Evaluated = { value: Protocol.Runtime.RemoteObject } | { problem: string };

export async function evaluateIn(
  inspector: Inspector,
  { callFrameId }: Protocol.Debugger.CallFrame,
  source: string,
): Promise<Evaluated> {
  try {
    // The result is not asked for by value: copying it would run its getters, with no check against side effects.
    const { result, exceptionDetails } = await inspector.send("Debugger.evaluateOnCallFrame", {
      callFrameId,
      expression: `(${source}\n)`,
      throwOnSideEffect: true,
      timeout: TIMEOUT_MS,
      silent: true,
    });
    if (!exceptionDetails) return { value: result };
    const [thrown = ""] = String(result.description ?? result.value).split("\n");
    return { problem: SIDE_EFFECT.test(thrown) ? "refused, as it may have a side effect" : thrown };
  } catch {
    return { problem: `ended after ${TIMEOUT_MS} ms` };
  }
}

export function isTruthy({ objectId, value, unserializableValue }: Protocol.Runtime.RemoteObject): boolean {
  if (unserializableValue) return !["NaN", "-0", "0n"].includes(unserializableValue);
  return Boolean(objectId ?? value);
}
