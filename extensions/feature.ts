/** What a feature hands to `index.ts`, the only place where features meet. */
import type { ExtensionCommandContext } from "@earendil-works/pi-coding-agent";
import type { Session } from "./session.ts";

/** One word after `/cgc`. */
export interface Subcommand {
  description: string;
  /** Arguments to offer as completions. */
  options?: readonly string[];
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
