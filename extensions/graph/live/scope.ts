/** Which folder the answers cover: the whole repository if it can be read, and else the session's own folder. */
import type { Session } from "../../session.ts";
import { hasBaseline } from "../../workspace/baseline.ts";
import { ancestors, gitTopLevel } from "../../workspace/git.ts";
import { tooWide } from "../../workspace/listing.ts";
import { workspaceFolder } from "../../workspace/state.ts";
import { Unavailable } from "./unavailable.ts";

export interface Scope {
  root: string;
  /** The folder from which ignore files count: the root, or the repository around it. */
  top: string;
  /** Why the root is less than the session's repository, if it is. */
  narrowedBecause?: string;
  /** The top of the repository that ignores this folder. Its other patterns still hide what they match. */
  ignoredBy?: string;
}

/** A scan has found that its scope will not do, and which one to try next. */
export class ScopeChange extends Error {
  override readonly name = "ScopeChange";
  readonly next: Scope;

  constructor(next: Scope) {
    super(next.narrowedBecause);
    this.next = next;
  }
}

export function widestScope({ cwd, stateDir }: Session): Scope {
  // Without git, the only sign of a project around this folder is that the user has had one indexed.
  const wasIndexed = (folder: string): boolean => hasBaseline(workspaceFolder(stateDir, folder)) && !tooWide(folder);
  const top = gitTopLevel(cwd) ?? ancestors(cwd).find(wasIndexed) ?? cwd;
  const whole = { root: top, top };
  const why = tooWide(top);
  return why ? narrowed(whole, cwd, why) : whole;
}

/** What is left when the root cannot be read, for the reason `why`. Throws if that is nothing. */
export function narrowed({ root, top }: Scope, cwd: string, why: string): Scope {
  const refusal = root === cwd ? why : tooWide(cwd);
  if (refusal) throw Unavailable.folder(cwd, refusal);
  return { root: cwd, top, narrowedBecause: why };
}

/** A folder that its repository ignores is no part of it, so it is read as a project of its own. */
export function detached({ top, ignoredBy }: Scope, cwd: string): Scope {
  if (ignoredBy) throw Unavailable.folder(cwd, "it cannot be listed");
  return { root: cwd, top: cwd, narrowedBecause: "it ignores this folder", ignoredBy: top };
}
