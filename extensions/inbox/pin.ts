/** Fixes what a code block will show, so that no later edit, amend or `git gc` changes it. */
import { realpath } from "node:fs/promises";
import { isAbsolute, join, relative, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { plural } from "../text.ts";
import { refusal } from "./refusal.ts";
import { headOf, outputOf, type Repository } from "./repository.ts";
import { createSnapshotStore, saveSnapshot, snapshotGit } from "./snapshots.ts";
import { readSource, readWorkingFile } from "./source.ts";
import type { CodeBlock } from "./wire.ts";

export interface Pinned {
  block: CodeBlock;
  /** The file to keep a snapshot of. None if the block names a commit or a file that is not here. */
  lines?: string[];
}

const UNFIT = { "no-file": "is not a file", binary: "is binary", "too-large": "is over 5 MB" };

/** Saves nothing, since a later block may still be refused. `name` is how a refusal calls the block. */
export async function pin(repository: Repository, block: CodeBlock, name: string): Promise<Pinned> {
  if (block.sha) {
    const source = await readSource(repository, block);
    const hasRange = source.kind === "text" && block.endLine <= source.lines.length;
    return hasRange ? { block, lines: source.lines } : { block };
  }

  const path = await allowedPath(repository, block.path, name);
  const now = await readWorkingFile(repository, path);
  if (now.kind !== "text") throw refusal("CODE_FILE", `${name}: ${path} ${UNFIT[now.kind]}.`);
  const { lines } = now;
  if (block.endLine > lines.length)
    throw refusal("CODE_LINES", `${name}: ${path} has ${plural(lines.length, "line")}.`);

  const head = await headOf(repository);
  const committed = head ? await readSource(repository, { ...block, path, sha: head }) : undefined;
  const isUnchanged = committed?.kind === "text" && isDeepStrictEqual(committed.lines, lines);
  return { block: isUnchanged ? { ...block, path, sha: head } : { ...block, path, base: head }, lines };
}

export async function withSnapshot(repository: Repository, { block, lines }: Pinned): Promise<CodeBlock> {
  return lines ? { ...block, snapshot: await saveSnapshot(repository, lines) } : block;
}

/** Links are followed first, so that none brings in a file that is ignored or outside the repository. */
async function allowedPath(repository: Repository, given: string, name: string): Promise<string> {
  const refuse = (reason: string): Error => refusal("CODE_FILE", `${name}: ${given} ${reason}.`);
  const real = await realpath(join(repository.top, given)).catch(() => undefined);
  if (!real) throw refuse(`does not exist. path is from ${repository.top}`);
  const path = relative(repository.top, real).replaceAll(sep, "/");
  if (path.split("/")[0] === ".." || isAbsolute(path)) throw refuse("is a link that leaves the repository");
  if ((await readWorkingFile(repository, path)).kind === "no-file") throw refuse(UNFIT["no-file"]);
  if (!(await isCommittable(repository, path))) throw refuse("is ignored by git, or belongs to another repository");
  return path;
}

async function isCommittable(repository: Repository, path: string): Promise<boolean> {
  const list = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", path];
  if (repository.hasGit)
    return outputOf(await repository.git(list))
      .split("\0")
      .includes(path);
  // A plain folder can have a .gitignore too, and git needs some repository to read it.
  await createSnapshotStore(repository);
  const listed = await snapshotGit(repository, [`--work-tree=${repository.top}`, ...list]);
  return outputOf(listed).split("\0").includes(path);
}
