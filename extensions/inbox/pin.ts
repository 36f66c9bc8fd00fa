/** Fixes what a code block will show, so that no later edit, amend or `git gc` changes it. */
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Outcome } from "../process/runner.ts";
import { plural } from "../text.ts";
import { pathWithin, realPathOf } from "../workspace/paths.ts";
import { statOf } from "../workspace/stamp.ts";
import { outputOf } from "./git-output.ts";
import { readPostedFile } from "./posted-file.ts";
import { blockName, refusal } from "./refusal.ts";
import { type GitRepository, headOf } from "./repository.ts";
import { createSnapshotStore, saveSnapshot, snapshotGit } from "./snapshots.ts";
import type { CodeBlock, NewItem, Post } from "./wire.ts";
import { readWorkingFile } from "./working-file.ts";

interface PinnedBlock {
  block: CodeBlock;
  /** The file to keep a snapshot of. Undefined if the block names a commit or a file that is not here. */
  lines?: string[];
}

const WHY_NOT_TEXT = { "no-file": "is not a file", binary: "is binary", "too-large": "is over 5 MB" };

/** The blocks as they are stored. No snapshot is saved until every block has been accepted. */
export async function pinBlocks(repository: GitRepository, blocks: Post["blocks"]): Promise<NewItem["blocks"]> {
  const pinned = new Map<number, PinnedBlock>();
  for (const [index, block] of blocks.entries()) {
    if (block.type !== "code") continue;
    if (block.sha) pinned.set(index, await pinToCommit(repository, block));
    else pinned.set(index, await pinToWorkingFile(repository, block, blockName(index)));
  }
  const stored: NewItem["blocks"] = [...blocks];
  for (const [index, { block, lines }] of pinned) {
    stored[index] = lines ? { ...block, snapshot: await saveSnapshot(repository, lines) } : block;
  }
  return stored;
}

async function pinToCommit(repository: GitRepository, block: CodeBlock): Promise<PinnedBlock> {
  const file = await readPostedFile(repository, block);
  const hasLines = file.kind === "text" && block.endLine <= file.lines.length;
  return hasLines ? { block, lines: file.lines } : { block };
}

/** `name` is what a refusal calls the block. */
async function pinToWorkingFile(repository: GitRepository, block: CodeBlock, name: string): Promise<PinnedBlock> {
  const path = await resolveAllowedPath(repository, block.path, name);
  const file = await readWorkingFile(repository, path);
  if (file.kind !== "text") throw refusal("CODE_FILE", `${name}: ${path} ${WHY_NOT_TEXT[file.kind]}.`);
  const { lines } = file;
  if (block.endLine > lines.length) {
    throw refusal("CODE_LINES", `${name}: ${path} has ${plural(lines.length, "line")}.`);
  }

  const head = await headOf(repository);
  const atHead = { ...block, path, sha: head };
  const committed = head ? await readPostedFile(repository, atHead) : undefined;
  const isUnchanged = committed?.kind === "text" && isDeepStrictEqual(committed.lines, lines);
  return { block: isUnchanged ? atHead : { ...block, path, base: head }, lines };
}

/** Links are followed first, so that none brings in a file that is ignored or outside the repository. */
async function resolveAllowedPath(repository: GitRepository, given: string, name: string): Promise<string> {
  const refuse = (reason: string): Error => refusal("CODE_FILE", `${name}: ${given} ${reason}.`);
  const real = realPathOf(join(repository.top, given));
  const stat = statOf(real);
  if (!stat) throw refuse(`does not exist. path is from ${repository.top}`);
  const path = pathWithin(repository.top, real);
  if (path === undefined) throw refuse("is a link that leaves the repository");
  if (!stat.isFile()) throw refuse(WHY_NOT_TEXT["no-file"]);
  if (!(await isCommittable(repository, path))) throw refuse("is ignored by git, or belongs to another repository");
  return path;
}

async function isCommittable(repository: GitRepository, path: string): Promise<boolean> {
  const args = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", path];
  const listed = repository.hasGit ? await repository.git(args) : await gitInPlainFolder(repository, args);
  return outputOf(listed).split("\0").includes(path);
}

/** A plain folder can have a `.gitignore` too. Git needs some repository to read it, so it is lent the snapshot store. */
async function gitInPlainFolder(repository: GitRepository, args: string[]): Promise<Outcome> {
  await createSnapshotStore(repository);
  return snapshotGit(repository, [`--work-tree=${repository.top}`, ...args]);
}
