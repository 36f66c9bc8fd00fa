/** A code block's file as it was when it was posted, from its snapshot or from its commit. */
import { type Runner, succeeded } from "../process/runner.ts";
import { messageOf } from "../text.ts";
import { wantedToFetch } from "../workspace/git.ts";
import { outputOf } from "./git-output.ts";
import { type GitRepository, hasCommit, isForeign } from "./repository.ts";
import { readSnapshot } from "./snapshots.ts";
import type { CodeBlock } from "./wire.ts";
import { contentOf, type FileContent, MAX_FILE_BYTES } from "./working-file.ts";

const MAX_CACHED_CHARACTERS = 4 * MAX_FILE_BYTES;
const QUICK_READ_MS = 250;

export type PostedFile =
  | FileContent
  | { kind: "foreign" | "no-git" | "no-commit" | "no-snapshot" | "not-fetched" }
  | { kind: "failed"; reason: string };

/** Files by commit and path, oldest first. A commit never changes, so no entry goes stale. */
type FileCache = Map<string, { content: FileContent; characters: number }>;

/** A cache lasts as long as its session's runner. */
const caches = new WeakMap<Runner, FileCache>();

export async function readPostedFile(repository: GitRepository, block: CodeBlock): Promise<PostedFile> {
  if (repository.problem) return { kind: "failed", reason: repository.problem };
  if (isForeign(repository, block)) return { kind: "foreign" };
  const cache: FileCache = caches.get(repository.runner) ?? new Map();
  caches.set(repository.runner, cache);
  const key = `${block.sha ?? block.snapshot}:${block.path}`;
  const cached = cache.get(key);
  if (cached) return cached.content;

  try {
    const text = await readText(repository, block);
    if (typeof text !== "string") return text;
    const content = contentOf(text);
    cache.set(key, { content, characters: text.length });
    evictOldest(cache);
    return content;
  } catch (error) {
    return { kind: "failed", reason: messageOf(error) };
  }
}

function evictOldest(cache: FileCache): void {
  let total = [...cache.values()].reduce((sum, { characters }) => sum + characters, 0);
  for (const [key, { characters }] of cache) {
    if (total <= MAX_CACHED_CHARACTERS) return;
    cache.delete(key);
    total -= characters;
  }
}

/** The file's text, or why there is none. The snapshot is tried first, since the commit may have been amended away. */
async function readText(repository: GitRepository, { snapshot, sha, path }: CodeBlock): Promise<string | PostedFile> {
  const copy = snapshot && (await readSnapshot(repository, snapshot));
  if (copy) return copy;
  if (!sha) return { kind: "no-snapshot" };
  if (!repository.hasGit) return { kind: "no-git" };
  return readFromCommit(repository, sha, path);
}

/** Git's name for a file at a commit. */
export function blobName(sha: string, path: string): string {
  return `${sha}^{commit}:${path}`;
}

async function readFromCommit(repository: GitRepository, sha: string, path: string): Promise<string | PostedFile> {
  const { git } = repository;
  const keepBytes = MAX_FILE_BYTES;
  // This one call is usually enough. Its short budget keeps a huge file from being read to its end only to be refused.
  const quick = await git(["cat-file", "blob", blobName(sha, path)], { keepBytes, budgetMs: QUICK_READ_MS });
  if (quick.truncated) return { kind: "too-large" };
  if (succeeded(quick)) return quick.stdout;

  if (!(await hasCommit(repository, sha))) return { kind: "no-commit" };
  const [, type, objectId = ""] = outputOf(await git(["ls-tree", sha, "--", path])).split(/\s/);
  // Given a folder in either of these forms, `ls-tree` lists the files in it.
  const namesFolder = path.endsWith("/") || path === ".";
  if (type !== "blob" || namesFolder) return { kind: "no-file" };
  const size = await git(["cat-file", "-s", objectId]);
  if (wantedToFetch(size)) return { kind: "not-fetched" };
  if (Number(outputOf(size)) > MAX_FILE_BYTES) return { kind: "too-large" };
  return outputOf(await git(["cat-file", "blob", objectId], { keepBytes }));
}
