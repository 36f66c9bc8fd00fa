/** Hands each state's path the abilities that it may use, for one occasion. */
import type { Project } from "../parse/project.ts";
import type { Session } from "../session.ts";
import type { Control } from "./jobs.ts";
import { reminder } from "./notices.ts";
import { busyPath } from "./paths/busy.ts";
import { cleanPath } from "./paths/clean.ts";
import { corruptPath } from "./paths/corrupt.ts";
import { driftPath } from "./paths/drift.ts";
import type { Paths } from "./paths/path.ts";
import { unavailablePath } from "./paths/unavailable.ts";
import { unindexedPath } from "./paths/unindexed.ts";
import { hazardOf } from "./roots.ts";

/** What set the work off. A command is the user's own wish, and overrides what holds automatic writes back. */
export type Trigger = "start" | "run" | "query" | "command";

export interface Occasion {
  project: Project;
  trigger: Trigger;
  control: Control;
  /** Pi's own MCP server has the database, and the notice about that has said all that there is to say. */
  hasRival: boolean;
  write(intent: "index" | "sync"): Promise<void>;
  offerRebuild(cause: string): void;
}

export function maySync({ config }: Session, trigger: Trigger): boolean {
  return { start: config.lifecycle.syncOnStart, run: config.lifecycle.syncOnEdit, query: true, command: true }[trigger];
}

export function pathsFor(session: Session, occasion: Occasion): Paths {
  const { project, trigger, control, hasRival, write, offerRebuild } = occasion;
  const notify = session.ui.notifyOnce;
  const remind = reminder(session.ui, project.folder);
  const quiet = (): void => {};
  return {
    clean: cleanPath(),
    unindexed: unindexedPath({
      root: project.root,
      autoCreate: session.config.lifecycle.autoCreate,
      remind,
      hazard: () => hazardOf(project, control),
      create: () => write("index"),
    }),
    drift: driftPath({
      sync: maySync(session, trigger) ? () => write("sync") : undefined,
      notify: trigger === "start" && !hasRival ? notify : quiet,
    }),
    corrupt: corruptPath({ notify, offerRebuild }),
    busy: busyPath({ notify: hasRival && trigger !== "command" ? quiet : notify }),
    unavailable: unavailablePath({ remind }),
  };
}
