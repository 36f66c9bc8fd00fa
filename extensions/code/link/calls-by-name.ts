/** Every call of one name, linked once and then looked up by each definition that bears the name. */

import { type Call, isSuperCall } from "./code.ts";
import { frameAt } from "./infer/values.ts";
import type { Definition, Reference } from "./model.ts";
import { mayMatchByName } from "./origins.ts";
import { type LinkJob, paced } from "./pace.ts";
import { constructorsRun, groupByTarget, isOverloadable, type Link, link } from "./targets.ts";
import type { Workspace } from "./workspace.ts";

export interface LinkedCall extends Reference, Link {
  /** Whether it is a match by name for the definitions that bear its name. */
  isCandidate: boolean;
  isSuper: boolean;
  /** For a call of a type, those of its constructors that the arguments choose, if they do. */
  constructors: Definition[] | undefined;
}

export interface CallsOfName {
  byPath: ReadonlyMap<string, LinkedCall[]>;
  byTarget: ReadonlyMap<Definition, LinkedCall[]>;
  /** Those that may reach something which we could not work out. */
  open: LinkedCall[];
}

export function linkedCall(workspace: Workspace, call: Call): LinkedCall {
  const { name, file, line, callee } = call;
  const { targets, isOpen } = link(workspace, call);
  const enclosing = file.definitionAt(line);
  const isCandidate = isOpen && mayMatchByName(callee, frameAt(workspace, file, call.at));
  return {
    name,
    path: file.path,
    line,
    enclosing,
    kind: "call",
    targets,
    isOpen,
    isCandidate,
    isSuper: isSuperCall(call),
    constructors: targets.some((each) => !isOverloadable(each)) ? constructorsRun(workspace, call) : undefined,
  };
}

function* callsNamed(workspace: Workspace, name: string, family: string): Iterable<Call> {
  for (const file of workspace.unpacked.scan(workspace.calling.sorted(name, family))) {
    yield* file.calls.filter((call) => call.name === name);
  }
}

/** Within one family of languages. */
export function callsOf(job: LinkJob, name: string, family: string): Promise<CallsOfName> {
  const { workspace } = job;
  return workspace.answers.getAsync(`calls ${family}`, name, async () => {
    const calls = await paced(job, callsNamed(workspace, name, family), (call) => [linkedCall(workspace, call)]);
    const byPath = Map.groupBy(calls, ({ path }) => path);
    return { byPath, byTarget: groupByTarget(calls), open: calls.filter(({ isOpen }) => isOpen) };
  });
}
