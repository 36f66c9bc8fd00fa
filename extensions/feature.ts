/** What a feature hands to `index.ts`, the only place where features meet. */
import type { ExtensionCommandContext } from "@earendil-works/pi-coding-agent";
import type { Session } from "./session.ts";

/** One completion of a word. */
export interface Completion {
  label: string;
  description?: string;
}

/** One word after `/cgc`. */
export interface Subcommand {
  /** At most 44 characters, since Pi cuts off the rest on a screen of 80 columns. */
  description: string;
  /** What may follow its name. Undefined if nothing may. */
  usage?: string;
  /** The flags to offer as completions: those that stand alone, and those that a value follows. */
  flags?: readonly string[];
  valueFlags?: readonly string[];
  /** Completes any other word. Never rejects. */
  completeName?(typed: string, session: Session): Promise<Completion[]>;
  /** It waits for the user's answer, so it is not shown as working. */
  opensDialog?: boolean;
  run(args: string, session: Session, ctx: ExtensionCommandContext): Promise<void>;
}

export interface Feature {
  /** The tools that it registered. They are withdrawn, before the first request, where it is not enabled. */
  tools: readonly string[];
  enabled(session: Session): boolean;
  /** Runs in the background when a session starts, if the feature is enabled. */
  start?(session: Session): Promise<void>;
  subcommands?: Record<string, Subcommand>;
}

/** What the gate lends to the graph tools. */
export interface IndexAccess {
  /** The workspace: the session's folder, or the enclosing one that has the index. Never waits for the database. */
  root(session: Session): Promise<string>;
  /** Syncs pending files where the gate may, waiting for a bounded time. */
  freshen(session: Session, signal?: AbortSignal): Promise<QueryAccess>;
  /** Tells the gate that a query has found no index of the workspace, so that it probes again. */
  reportMissing(session: Session): Promise<void>;
}

export interface QueryAccess {
  /** False if a query would be pointless, or would have to wait for a write. */
  readable: boolean;
  /** Explains any state but a verified `clean`, for the answer. */
  caveat?: string;
}
