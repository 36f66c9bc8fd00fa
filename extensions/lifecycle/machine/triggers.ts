/** What sets the gate to work, and what each trigger permits. */
import type { Config } from "../../config/schema.ts";

export type Trigger =
  /** A session starts, or cgc has just been installed. */
  | "start"
  /** An agent run has ended. */
  | "run"
  /** A write has ended, and left more to do. */
  | "follow-up"
  /** The time has come for a sync that the pacing held back. */
  | "timer"
  /** The model calls `graph_query`. */
  | "query"
  | "/cgc status"
  | "/cgc sync"
  | "/cgc index"
  | "/cgc rebuild";

export type SyncSettings = Pick<Config["lifecycle"], "syncOnStart" | "syncOnEdit" | "syncPercent">;

/** The user's own wish for a write, which overrides all that holds an automatic one back. */
export function isUserRequest(trigger: Trigger): boolean {
  return trigger === "/cgc sync" || trigger === "/cgc index" || trigger === "/cgc rebuild";
}

export function maySync(settings: SyncSettings, trigger: Trigger): boolean {
  switch (trigger) {
    case "start":
      return settings.syncOnStart;
    case "run":
    case "follow-up":
      return settings.syncOnEdit;
    case "/cgc status":
      return false;
    case "timer": // It was allowed when it was put off.
    case "query":
    case "/cgc sync":
    case "/cgc index":
    case "/cgc rebuild":
      return true;
  }
}
