/** Chooses how to write. No cgc command applies an edit, so without the bridge some drift cannot be synced at all. */
import { isSingleFile } from "../cgc/description.ts";
import type { Changes } from "../workspace/changes.ts";

/** `index` and `rebuild` carry the user's consent to create and to destroy. */
export type Intent = "sync" | "index" | "rebuild";

export interface Situation {
  intent: Intent;
  bridgeWrites: boolean;
  accelerate: boolean;
  backend: string | undefined;
  /** The database holds no file of this workspace. */
  empty: boolean;
  /** Undefined if what the database holds is unknown. */
  changes: Changes | undefined;
}

export function chooseMethod(situation: Situation): "bridge" | "plain" | "force" | "none" {
  const { intent, bridgeWrites, accelerate, backend, empty, changes } = situation;
  if (intent === "rebuild") return "force";
  // An index that was asked for may exist by now, if another session was quicker.
  const isFirstIndex = intent === "index" && changes === undefined;
  if (bridgeWrites && (accelerate || !isFirstIndex)) return "bridge";
  if (intent === "index" || empty) return "plain";
  // On other backends `cgc index .` duplicates what is already there.
  const merelyAdded = changes?.edited.length === 0 && changes.removed.length === 0;
  return merelyAdded && isSingleFile(backend) ? "plain" : "none";
}
