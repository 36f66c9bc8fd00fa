/** When a write may start, and what follows from its end. */
import { isBackingOff } from "../history.ts";
import { classify } from "../verdict.ts";
import { interpret, withVerdict } from "./checks.ts";
import { heldUntil } from "./pacing.ts";
import { type Effect, type EventOf, type GateState, type Scan, type Transition, to } from "./state.ts";
import { isUserRequest, type Trigger } from "./triggers.ts";

export function onWriteWanted(before: GateState, event: EventOf<"write wanted">): Transition {
  const { trigger, intent, history, moment } = event;
  const state = { ...before, syncAtMs: undefined };
  const start: Effect = { type: "write", trigger, write: { root: state.root, intent }, files: state.driftFiles };
  if (isUserRequest(trigger)) return to(state, start);
  if (state.hasMcpServer) return to(state);

  const { failure, told, debt } = history;
  if (failure && isBackingOff(failure, moment.nowMs)) {
    const error = { code: "WRITE_FAILED", message: failure.detail } as const;
    const wasAlreadyReported = told?.startsWith("unavailable");
    return wasAlreadyReported ? to({ ...state, error }) : to({ ...state, error }, { type: "report", error });
  }
  const syncAtMs = intent === "sync" ? heldUntil(debt, trigger, moment, state.settings.syncPercent) : undefined;
  return syncAtMs === undefined ? to(state, start) : to({ ...state, syncAtMs });
}

export function onWrote(state: GateState, { trigger, intent, result, scan }: EventOf<"wrote">): Transition {
  switch (result.kind) {
    case "written": {
      const written: GateState = {
        ...withVerdict(state, { state: "clean", verified: result.verified }),
        error: undefined,
        probed: { backend: result.backend ?? state.probed?.backend, empty: false },
        databaseId: scan.databaseId,
      };
      return followUp(written, trigger, scan);
    }
    case "skipped": {
      const wasIndexedByHand = intent === "index" && trigger !== "follow-up";
      return wasIndexedByHand
        ? to(state, { type: "probe", trigger: "follow-up" })
        : to(afterUnfinishedWrite(state, scan));
    }
    case "inconclusive": {
      const error = { code: "WRITE_FAILED", message: result.detail } as const;
      return to({ ...afterUnfinishedWrite(state, scan), error }, { type: "report", error });
    }
    case "deferred":
      return to(state, { type: "rescan", trigger: "timer" });
    case "needs-rebuild":
    case "cancelled":
      return to(afterUnfinishedWrite(state, scan));
    case "not-found":
    case "locked":
    case "damaged":
    case "unavailable": {
      const verdict = classify(result);
      return to(withVerdict(state, verdict), { type: "follow", trigger, verdict });
    }
  }
}

/** An edit made during a write causes exactly one more write, since the first may have passed that file already. */
function followUp(written: GateState, trigger: Trigger, scan: Scan): Transition {
  const { verdict } = interpret(written, scan);
  const state = withVerdict(written, verdict);
  if (verdict?.state !== "drift" || trigger === "follow-up") return to(state);
  return to({ ...state, driftFiles: scan.files }, { type: "follow", trigger: "follow-up", verdict });
}

function afterUnfinishedWrite(state: GateState, scan: Scan): GateState {
  return { ...withVerdict(state, interpret(state, scan).verdict), driftFiles: scan.files };
}

/** A rebuild is offered automatically once for each kind of damage. */
export function onOfferWanted(state: GateState, { cause }: EventOf<"offer wanted">): Transition {
  if (state.offered.includes(cause)) return to(state);
  return to({ ...state, offered: [...state.offered, cause] }, { type: "offer rebuild" });
}
