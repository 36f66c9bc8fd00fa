/** The calls of an instance, which run a method of its type without naming that. */

import { type LinkedCall, linkedCall } from "./calls-by-name.ts";
import { bare, type Call } from "./code.ts";
import { evaluate } from "./infer/evaluate.ts";
import { findMember } from "./infer/members.ts";
import { frameAt, isBound, type Value } from "./infer/values.ts";
import type { Definition } from "./model.ts";
import { type LinkJob, paced } from "./pace.ts";

/**
 * The calls of an instance that run this method. They are sought only in the files that name the method's type. A
 * method that does not make its type callable has none.
 */
export async function instanceCalls(job: LinkJob, method: Definition): Promise<LinkedCall[]> {
  const { workspace } = job;
  const { name, owner, path } = method;
  const rules = workspace.files.get(path)?.rules;
  if (!owner || name !== rules?.protocol.call) return [];

  const runsIt = (callee: Value): boolean =>
    callee.kind === "instance" &&
    findMember(workspace, callee, name, "call").some((each) => isBound(each) && each.binding.definition === method);
  const callsInstance = (call: Call): boolean =>
    call.name !== "" && evaluate(bare(call.callee), frameAt(workspace, call.file, call.at), call.use).some(runsIt);
  const files = new Set(
    [workspace.using, workspace.calling].flatMap((index) => index.sorted(owner.name, rules.family)),
  );
  const calls = function* (): Iterable<Call> {
    for (const file of workspace.unpacked.scan([...files])) yield* file.calls;
  };
  return paced(job, calls(), (call) => (callsInstance(call) ? [linkedCall(workspace, call)] : []));
}
