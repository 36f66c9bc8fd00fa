/** Copies of the files that cards show, as commits in a bare repository of our own beside the items. */
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { type Outcome, type Runner, succeeded } from "../process/runner.ts";
import { type GitOptions, git } from "../workspace/git.ts";
import { makeFolder } from "../workspace/state.ts";
import { PRIVATE_FOLDER, writeFailure } from "./files.ts";
import { outputOf } from "./git-output.ts";
import type { GitRepository } from "./repository.ts";
import { MAX_FILE_BYTES } from "./working-file.ts";

/** The name of the one file in a snapshot. The block has the real path, which git might refuse or need quoted. */
const SNAPSHOT_FILE = "file";

/** Runs git with none of the user's settings, and no variable that points it at the user's index or objects. */
export function isolatedGit(runner: Runner, cwd: string, args: string[], options: GitOptions = {}): Promise<Outcome> {
  const inherited = Object.keys(process.env).filter((name) => name.startsWith("GIT_"));
  const env = {
    ...Object.fromEntries(inherited.map((name) => [name, undefined])),
    GIT_CONFIG_GLOBAL: "/dev/null",
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_ATTR_NOSYSTEM: "1",
    GIT_CEILING_DIRECTORIES: dirname(cwd),
  };
  return git(runner, cwd, ["-c", "core.attributesFile=/dev/null", ...args], { ...options, env });
}

export function snapshotGit(
  { runner, top, snapshots }: GitRepository,
  args: string[],
  options?: GitOptions,
): Promise<Outcome> {
  return isolatedGit(runner, top, [`--git-dir=${snapshots}`, ...args], options);
}

/** The store is built under another name, so that a second session never finds half a repository. */
export async function createSnapshotStore({ runner, snapshots }: GitRepository): Promise<void> {
  if (existsSync(snapshots)) return;
  makeFolder(dirname(snapshots), PRIVATE_FOLDER);
  const temporary = `${snapshots}.${randomUUID()}.tmp`;
  try {
    outputOf(await isolatedGit(runner, dirname(snapshots), ["init", "--quiet", "--bare", "--template=", temporary]));
    await rename(temporary, snapshots);
  } catch (error) {
    if (!existsSync(snapshots)) throw error;
  } finally {
    await rm(temporary, { recursive: true, force: true });
  }
}

/** Commits the lines and returns the commit. It has no date, so the same lines are stored once. */
export async function saveSnapshot(repository: GitRepository, lines: string[]): Promise<string> {
  // If a line itself ends in CR, joining with LF would make that CR part of a CRLF ending.
  const ending = lines.some((line) => line.endsWith("\r")) ? "\r\n" : "\n";
  const content = lines.join(ending) + ending;
  const commands = [
    `commit refs/snapshots/${randomUUID()}`,
    "mark :1",
    "committer pi-cgc <> 0 +0000",
    "data 0",
    `M 100644 inline ${SNAPSHOT_FILE}`,
    `data ${Buffer.byteLength(content)}`,
    content,
    "get-mark :1",
  ];
  try {
    await createSnapshotStore(repository);
    const input = `${commands.join("\n")}\n`;
    return outputOf(await snapshotGit(repository, ["fast-import", "--quiet"], { input })).trim();
  } catch (error) {
    throw writeFailure(repository.snapshots, error);
  }
}

/** Undefined if the store no longer has it. */
export async function readSnapshot(repository: GitRepository, snapshot: string): Promise<string | undefined> {
  // A snapshot can be larger than its file: each byte that was not UTF-8 has become three.
  const options = { keepBytes: 4 * MAX_FILE_BYTES };
  const blob = await snapshotGit(repository, ["cat-file", "blob", `${snapshot}:${SNAPSHOT_FILE}`], options);
  return succeeded(blob) ? outputOf(blob) : undefined;
}
