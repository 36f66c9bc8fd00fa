/** Every call of one name, linked once and then looked up by each definition that bears the name. */
import { type Call, isSuperCall } from "./file.ts";
import type { CallSite, Definition } from "./model.ts";
import { type Job, paced } from "./pace.ts";
import { type Link, link } from "./targets.ts";
import type { Workspace } from "./workspace.ts";

export interface LinkedCall extends Link {
  site: CallSite;
  /** The same for all calls on one line. */
  place: string;
  /** Whether it is written as a name alone, with no receiver. */
  isPlain: boolean;
  isSuper: boolean;
}

export interface CallsOfName {
  byTarget: ReadonlyMap<Definition, LinkedCall[]>;
  /** Those that may reach something which we could not work out. */
  open: LinkedCall[];
}

export function siteOf({ name, file, line }: Call): CallSite {
  return { name, path: file.path, line, enclosing: file.definitionAt(line) };
}

function linked(workspace: Workspace, call: Call): LinkedCall {
  const { targets, isOpen } = link(workspace, call);
  const place = `${call.file.path}:${call.line}`;
  const isPlain = !Array.isArray(call.callee);
  return { targets, isOpen, site: siteOf(call), place, isPlain, isSuper: isSuperCall(call) };
}

/** Within one family of languages, or in all. */
export function callsOf(job: Job, name: string, family?: string): Promise<CallsOfName> {
  const { workspace } = job;
  return workspace.answers.getAsync(`calls ${family}`, name, async () => {
    const byTarget = new Map<Definition, LinkedCall[]>();
    const open: LinkedCall[] = [];
    function* calls(): Iterable<Call> {
      for (const file of workspace.calling.filesWithAny([name])) {
        if (!family || file.rules.family === family) yield* file.calls.filter((call) => call.name === name);
      }
    }
    await paced(job, calls(), (call) => {
      const each = linked(workspace, call);
      for (const target of each.targets) {
        if (!byTarget.get(target)?.push(each)) byTarget.set(target, [each]);
      }
      if (each.isOpen) open.push(each);
      return [];
    });
    return { byTarget, open };
  });
}
