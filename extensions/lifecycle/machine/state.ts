/** All that one session's gate knows, what can happen to it, and what it can ask to have done. */
import type { Intent } from "../../sync/method.ts";
import type { WriteRequest, WriteResult } from "../../sync/write.ts";
import type { Hashes } from "../../workspace/scanner.ts";
import type { History } from "../history.ts";
import type { Evidence, Freshness, Verdict } from "../verdict.ts";
import type { Caller } from "./pacing.ts";
import type { SyncSettings, Trigger } from "./triggers.ts";

export interface GateError {
  code: "EVALUATION_FAILED" | "WRITE_FAILED" | "SETUP_FAILED";
  message: string;
}

export interface GateState {
  readonly settings: SyncSettings;
  readonly root: string;
  /** What the session found at its start. */
  readonly first?: Verdict;
  readonly verdict?: Verdict;
  readonly error?: GateError;

  /** What the last probe or write saw of the index. */
  readonly probed?: WriteRequest["probed"];
  /** The id of the database's file as of the last probe or write, if it has one. */
  readonly databaseId?: string;
  /** Pi runs cgc's MCP server, which needs this database to itself. */
  readonly hasMcpServer: boolean;
  /** A comparison found the index wrong, and nothing has repaired it since. */
  readonly mismatched: boolean;
  /** The files as they were when drift was last handled. A run that changes none of them starts no further sync. */
  readonly driftFiles?: Hashes;
  /** When the sync that the pacing holds back is due. The gate keeps a timer set to this. */
  readonly syncAtMs?: number;

  /** A check that throws is repeated exactly once in a session. */
  readonly hasRetriedCheck: boolean;
  /** The automatic probes since the index was last clean, each made to see whether a fault has cleared. */
  readonly retries: { count: number; notBeforeMs: number };
  /** The kinds of damage for which a rebuild has been offered automatically. */
  readonly offered: readonly string[];
}

export const NO_RETRIES: GateState["retries"] = { count: 0, notBeforeMs: 0 };

export function initialState(root: string, settings: SyncSettings): GateState {
  return {
    settings,
    root,
    hasMcpServer: false,
    mismatched: false,
    hasRetriedCheck: false,
    retries: NO_RETRIES,
    offered: [],
  };
}

/** What can be seen without cgc. */
export interface Scan {
  /** Changes when somebody else replaces the database's file. Undefined for a server, or if there is no file. */
  databaseId?: string;
  /** Undefined where the files were not read. */
  files?: Hashes;
  /** Undefined without a baseline. */
  freshness?: Freshness;
}

/** A write that may start. Consent is for one folder, so it names its own. */
export interface Write {
  root: string;
  intent: Intent;
  /** The database file that the user agreed to have renamed. */
  aside?: string;
}

/** `deferred`: while it waited for the lock, another session's sync used up the share of time. */
export type WriteOutcome = WriteResult | { kind: "deferred" };

export type GateEvent =
  | { type: "triggered"; trigger: Trigger; nowMs: number }
  | { type: "probed"; trigger: Trigger; root: string; evidence: Evidence; hasMcpServer: boolean; scan: Scan }
  | { type: "rescanned"; trigger: Trigger; scan: Scan }
  /** A path asks for a write. */
  | { type: "write wanted"; trigger: Trigger; intent: Intent; history: History; moment: Caller }
  /** The user has confirmed a write. */
  | { type: "consented"; trigger: Trigger; write: Write }
  /** A write has ended. `scan` was made after it. */
  | { type: "wrote"; trigger: Trigger; intent: Intent; result: WriteOutcome; scan: Scan }
  /** A path asks to offer a rebuild. */
  | { type: "offer wanted"; cause: string }
  /** A query found that the database does not hold this workspace. */
  | { type: "index missing" }
  | { type: "folder missing"; trigger: Trigger }
  /** An effect threw. */
  | { type: "failed"; trigger: Trigger; effect: Effect["type"]; message: string }
  /** The user has run `/cgc cancel`. */
  | { type: "cancelled" }
  | { type: "setup failed"; message: string; lacksPython?: boolean };

export type EventOf<T extends GateEvent["type"]> = Extract<GateEvent, { type: T }>;

export type Effect =
  /** Ask cgc, and scan the files. Ends in `probed`. */
  | { type: "probe"; trigger: Trigger }
  /** Scan the files alone. Ends in `rescanned`. */
  | { type: "rescan"; trigger: Trigger }
  /** Follow the path of this verdict's state. */
  | { type: "follow"; trigger: Trigger; verdict: Verdict }
  /** Ends in `wrote`. `files` is the scan that called for it. */
  | { type: "write"; trigger: Trigger; write: Write; files?: Hashes }
  | { type: "offer rebuild" }
  | { type: "report"; error: GateError; lacksPython?: boolean };

export interface Transition {
  state: GateState;
  effects: Effect[];
}

export function to(state: GateState, ...effects: Effect[]): Transition {
  return { state, effects };
}
