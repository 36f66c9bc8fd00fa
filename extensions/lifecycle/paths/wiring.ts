/** Hands each state's path the functions that it may call. A path that wants a write or a dialog can only ask for one. */

import { shellCommandOf } from "../../cgc/cgc.ts";
import type { Session } from "../../session.ts";
import type { Intent } from "../../sync/method.ts";
import type { Project } from "../../sync/project.ts";
import { readHistory } from "../history.ts";
import type { JobControl } from "../jobs.ts";
import type { GateEvent, GateState } from "../machine/state.ts";
import { isUserRequest, maySync, type Trigger } from "../machine/triggers.ts";
import { reminder } from "../notices.ts";
import { whyIndexNeedsConsent } from "../roots.ts";
import { currentCaller } from "../writes.ts";
import { busyPath } from "./busy.ts";
import { cleanPath } from "./clean.ts";
import { corruptPath } from "./corrupt.ts";
import { driftPath } from "./drift.ts";
import type { Paths } from "./path.ts";
import { unavailablePath } from "./unavailable.ts";
import { unindexedPath } from "./unindexed.ts";

export interface PathContext {
  state: GateState;
  project: Project;
  trigger: Trigger;
  control: JobControl;
  dispatch(event: GateEvent): Promise<void>;
}

export function pathsFor(session: Session, { state, project, trigger, control, dispatch }: PathContext): Paths {
  const { ui, config } = session;
  const cgc = shellCommandOf(session);
  const notify = ui.notifyOnce;
  const remind = reminder(ui, project.folder);
  const quiet = (): void => {};
  const askToWrite = async (intent: Intent): Promise<void> => {
    const history = await readHistory(project.folder);
    await dispatch({ type: "write wanted", trigger, intent, history, moment: currentCaller() });
  };
  // The notice about Pi's MCP server has said all that there is to say, until the user asks.
  const isExplainedByMcp = state.hasMcpServer && !isUserRequest(trigger);

  return {
    clean: cleanPath(),
    unindexed: unindexedPath({
      root: project.root,
      cgc,
      autoCreate: config.lifecycle.autoCreate,
      remind,
      hazard: () => whyIndexNeedsConsent(project, control),
      create: () => askToWrite("index"),
    }),
    drift: driftPath({
      sync: maySync(state.settings, trigger) ? () => askToWrite("sync") : undefined,
      notify: trigger === "start" && !isExplainedByMcp ? notify : quiet,
    }),
    corrupt: corruptPath({
      notify,
      offerRebuild: ui.hasUI ? (cause) => dispatch({ type: "offer wanted", cause }) : quiet,
    }),
    busy: busyPath({ notify: isExplainedByMcp ? quiet : notify }),
    unavailable: unavailablePath({ remind, cgc }),
  };
}
