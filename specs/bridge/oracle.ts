/** A workspace's graph in comparable form, on any backend, and the one that plain cgc gives for the same files. */
import { execFile } from "node:child_process";
import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { CGC, PYTHON, Sandbox } from "../support/sandbox.ts";

const run = promisify(execFile);

export interface GraphOptions {
  /** The interpreter of the cgc that owns the database. */
  python?: string;
  /** Goes before the command: see `Installation`. */
  offline?: string[];
  context?: string;
  /** The workspace is the database's only repository, so the properties of shared nodes are compared as well. */
  alone?: boolean;
  /** Also what Kuzu has no column or table for, to compare two graphs on Neo4j or FalkorDB. */
  everything?: boolean;
}

/**
 * One sorted line for each node and edge, duplicates kept, with `root` written as `.`. Shared nodes that nothing uses
 * are listed too. The database is the one that cgc would open in `root` with this environment.
 */
export async function graphOf(
  root: string,
  env: Record<string, string>,
  options: GraphOptions = {},
): Promise<string[]> {
  const { python = PYTHON, offline = [], ...rest } = options;
  const script = join(import.meta.dirname, "dump.py");
  const [command, ...args] = [...offline, python, script, JSON.stringify({ root, ...rest })];
  const { stdout } = await run(command, args, {
    cwd: root,
    env: { ...env, PYTHONSAFEPATH: "1" },
    maxBuffer: 2 ** 29,
  });
  return JSON.parse(stdout);
}

/** What a fresh `cgc index .` on Kuzu gives. It runs on a copy, since cgc writes a `.cgcignore`. */
export async function plainGraph(root: string, options: Pick<GraphOptions, "alone"> = {}): Promise<string[]> {
  await using box = new Sandbox();
  const copy = join(box.root, "copy", basename(root));
  cpSync(root, copy, { recursive: true, verbatimSymlinks: true });
  await run(CGC, ["index", "."], { cwd: copy, env: box.env });
  return await graphOf(copy, box.env, options);
}

/** The lines that only one side has, which read better in a failed assertion than two whole graphs. */
export function difference(actual: string[], expected: string[]): { extra: string[]; missing: string[] } {
  const without = (lines: string[], others: string[]): string[] => {
    const left = Map.groupBy(others, (line) => line);
    return lines.filter((line) => left.get(line)?.pop() === undefined);
  };
  return { extra: without(actual, expected), missing: without(expected, actual) };
}

export const SAME = { extra: [], missing: [] };
