/** Which folder the answers cover: the whole repository if it can be read, and else the session's own folder. */
import type { Session } from "../../session.ts";
import { hasBaseline } from "../../workspace/baseline.ts";
import { ancestors, gitTopLevel } from "../../workspace/git.ts";
import { whyTooBroad } from "../../workspace/listing.ts";
import { workspaceFolder } from "../../workspace/state.ts";
import { GraphUnavailableError } from "./unavailable.ts";

export interface GraphScope {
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
  readonly next: GraphScope;

  constructor(next: GraphScope) {
    super(next.narrowedBecause);
    this.next = next;
  }
}

export function widestScope({ cwd, stateDir }: Session): GraphScope {
  // Without git, the only sign of a project around this folder is that the user has had one indexed.
  const wasIndexed = (folder: string): boolean =>
    hasBaseline(workspaceFolder(stateDir, folder)) && !whyTooBroad(folder);
  const top = gitTopLevel(cwd) ?? ancestors(cwd).find(wasIndexed) ?? cwd;
  const whole = { root: top, top };
  const why = whyTooBroad(top);
  return why ? narrowed(whole, cwd, why) : whole;
}

/** What is left when the root cannot be read, for the reason `why`. Throws if that is nothing. */
export function narrowed({ root, top }: GraphScope, cwd: string, why: string): GraphScope {
  const refusal = root === cwd ? why : whyTooBroad(cwd);
  if (refusal) throw GraphUnavailableError.folder(cwd, refusal);
  return { root: cwd, top, narrowedBecause: why };
}

/** A folder that its repository ignores is no part of it, so it is read as a project of its own. */
export function detached({ top, ignoredBy }: GraphScope, cwd: string): GraphScope {
  if (ignoredBy) throw GraphUnavailableError.folder(cwd, "it cannot be listed");
  return { root: cwd, top: cwd, narrowedBecause: "it ignores this folder", ignoredBy: top };
}
