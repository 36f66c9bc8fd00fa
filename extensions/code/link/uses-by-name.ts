/** Every use of one name, linked once and then looked up by each definition that bears the name. */

import { compareText } from "../../text.ts";
import type { Expression } from "../read/facts.ts";
import { bare, type Call, referencedName } from "./code.ts";
import type { SourceFile } from "./file.ts";
import type { Definition, ReferenceKind, ResolvedUse } from "./model.ts";
import { type LinkJob, paced } from "./pace.ts";
import { resolveUse } from "./resolve.ts";
import { groupByTarget } from "./targets.ts";
import type { Workspace } from "./workspace.ts";

/** A call or another use, before it is linked. */
export interface UnlinkedUse {
  file: SourceFile;
  line: number;
  at: number;
  kind: ReferenceKind;
  target: Expression;
  call?: Call;
  isMethod?: boolean;
}

export interface LinkedUse extends ResolvedUse {
  /** Whether it is written as a name alone, with no receiver. */
  isPlain: boolean;
  /** Whether it is a match by name for the definitions that bear its name. */
  isCandidate: boolean;
}

export interface UsesOfName {
  byPath: ReadonlyMap<string, LinkedUse[]>;
  byTarget: ReadonlyMap<Definition, LinkedUse[]>;
  /** Those that may mean something which we could not work out. */
  open: LinkedUse[];
}

/** A file's uses, in source order. With `name`, only those that are written with it. */
export function unlinkedUsesIn(file: SourceFile, name?: string): UnlinkedUse[] {
  const calls = file.calls.filter((call) => (name === undefined ? call.name : call.name === name));
  const rows = name === undefined ? [...file.uses.values()].flat() : (file.uses.get(name) ?? []);
  return [
    ...calls.map(
      (call): UnlinkedUse => ({ file, line: call.line, at: call.at, kind: "call", target: call.callee, call }),
    ),
    ...rows.map(
      ([line, at, kind, target, isMethod]): UnlinkedUse => ({ file, line, at, kind, target, isMethod: !!isMethod }),
    ),
  ].sort((a, b) => a.at - b.at);
}

export function linkedUse(workspace: Workspace, unlinked: UnlinkedUse): LinkedUse {
  const { file, line, kind, target } = unlinked;
  const site = { name: referencedName(target), path: file.path, line, enclosing: file.definitionAt(line), kind };
  return { site, isPlain: typeof bare(target) === "string", ...resolveUse(workspace, unlinked) };
}

/** The files that use a name, sorted by path. With `family`, only those in its languages. */
export function filesUsing(workspace: Workspace, name: string, family?: string): SourceFile[] {
  const files = new Set([...workspace.calling.sorted(name, family), ...workspace.using.sorted(name, family)]);
  return [...files].sort((a, b) => compareText(a.path, b.path));
}

export type Extent = "with calls" | "without calls";

function* unlinkedUsesOf(workspace: Workspace, name: string, family: string, extent: Extent): Iterable<UnlinkedUse> {
  const hasCalls = extent === "with calls";
  const files = hasCalls ? filesUsing(workspace, name, family) : workspace.using.sorted(name, family);
  for (const file of workspace.unpacked.scan(files)) {
    yield* unlinkedUsesIn(file, name).filter(({ call }) => hasCalls || !call);
  }
}

/** Within one family of languages. */
export function usesOf(job: LinkJob, name: string, family: string, extent: Extent): Promise<UsesOfName> {
  const { workspace } = job;
  return workspace.answers.getAsync(`uses ${family} ${extent}`, name, async () => {
    const uses = await paced(job, unlinkedUsesOf(workspace, name, family, extent), (unlinked) => [
      linkedUse(workspace, unlinked),
    ]);
    const byPath = Map.groupBy(uses, ({ site }) => site.path);
    return { byPath, byTarget: groupByTarget(uses), open: uses.filter(({ isOpen }) => isOpen) };
  });
}
