import { relative, resolve, sep } from "node:path";
import type { Tests } from "../../code/languages/tests.ts";
import type { Graph } from "../../code/link/model.ts";
import type { FileFacts } from "../../code/read/facts.ts";
import type { Session } from "../../session.ts";
import type { Hashes } from "../../workspace/scanner.ts";
import type { FileSet } from "./files.ts";
import type { Parser } from "./parser.ts";
import type { GraphScope } from "./scope.ts";
import type { Texts } from "./texts.ts";
import type { WorkBudget } from "./work-budget.ts";

/** The workspace as one call sees it. Nothing in it changes until that call has its answer. */
export interface View extends GraphScope, FileSet {
  session: Session;
  /** Aborted with the call. */
  signal: AbortSignal;
  /** Until when the call may wait for parsing. */
  deadline: number;
  graph: Graph;
  workBudget: WorkBudget;
  /** What the graph holds, by path. */
  facts: ReadonlyMap<string, FileFacts>;
  /** Source files that the graph lacks because they are still being parsed. */
  pending: Hashes;
  parser: Parser;
  texts: Texts;
  tests: Tests;
}

/** Paths are printed relative to the session's folder, which is where Pi's own tools resolve them. */
export function pathFrom(cwd: string, root: string, path: string): string {
  return cwd === root ? path : relative(cwd, resolve(root, path)).replaceAll(sep, "/") || ".";
}

export function displayPath({ session, root }: View, path: string): string {
  return pathFrom(session.cwd, root, path);
}
