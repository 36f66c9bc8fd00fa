/** The gate's whole policy, as a pure function. `gate.ts` carries out the effects, and reports back in events. */
import { onFailed, onFolderMissing, onIndexMissing, onProbed, onRescanned, onTriggered } from "./checks.ts";
import { type GateEvent, type GateState, type Transition, to } from "./state.ts";
import { onOfferWanted, onWriteWanted, onWrote } from "./writes.ts";

export function next(state: GateState, event: GateEvent): Transition {
  switch (event.type) {
    case "triggered":
      return onTriggered(state, event);
    case "probed":
      return onProbed(state, event);
    case "rescanned":
      return onRescanned(state, event);
    case "index missing":
      return onIndexMissing(state);
    case "folder missing":
      return onFolderMissing(state, event);
    case "failed":
      return onFailed(state, event);
    case "write wanted":
      return onWriteWanted(state, event);
    case "consented":
      return to({ ...state, syncAtMs: undefined }, { type: "write", trigger: event.trigger, write: event.write });
    case "wrote":
      return onWrote(state, event);
    case "offer wanted":
      return onOfferWanted(state, event);
    case "cancelled":
      return to({ ...state, syncAtMs: undefined });
    case "setup failed": {
      const error = { code: "SETUP_FAILED", message: event.message } as const;
      return to({ ...state, error }, { type: "report", error, lacksPython: event.lacksPython });
    }
  }
}
