/** A block's file as it was when it was posted, and a file as it is now. */

import { lstat, readFile, readlink } from "node:fs/promises";
import { join } from "node:path";
import { type Runner, succeeded } from "../process/runner.ts";
import { codeOf, linesOf, messageOf } from "../text.ts";
import { isOwn, outputOf, type Repository, reasonOf } from "./repository.ts";
import { SNAPSHOT_FILE, snapshotGit } from "./snapshots.ts";
import type { CodeBlock } from "./wire.ts";

export const MAX_FILE_BYTES = 5 * 1024 * 1024;
const CACHE_CHARACTERS = 4 * MAX_FILE_BYTES;
const QUICK_READ_MS = 250;
/** Takes back what `localGit` sets to stay off the network. */
const ONLINE = { GIT_NO_LAZY_FETCH: process.env.GIT_NO_LAZY_FETCH, GIT_ALLOW_PROTOCOL: process.env.GIT_ALLOW_PROTOCOL };
const FETCH = { env: ONLINE, budgetMs: 120_000 };

type Content = { kind: "text"; lines: string[] } | { kind: "no-file" | "binary" | "too-large" };

export type Source =
  | Content
  | { kind: "foreign" | "no-git" | "no-commit" | "no-snapshot" | "not-fetched" }
  | { kind: "failed"; reason: string };

/** By commit and path, for as long as the session's runner lives. A commit never changes, so no entry goes stale. */
const caches = new WeakMap<Runner, Map<string, { source: Source; size: number }>>();

export async function readSource(repository: Repository, block: CodeBlock): Promise<Source> {
  if (repository.problem) return { kind: "failed", reason: repository.problem };
  if (isForeign(repository, block)) return { kind: "foreign" };
  const cache = caches.get(repository.runner) ?? new Map<string, { source: Source; size: number }>();
  caches.set(repository.runner, cache);
  const key = `${block.sha ?? block.snapshot}:${block.path}`;
  const known = cache.get(key);
  if (known) return known.source;

  const text = await readText(repository, block).catch(
    (error): Source => ({ kind: "failed", reason: messageOf(error) }),
  );
  if (typeof text !== "string") return text;
  const source = contentOf(text);
  cache.set(key, { source, size: text.length });
  let total = [...cache.values()].reduce((sum, { size }) => sum + size, 0);
  for (const [oldest, { size }] of cache) {
    if (total <= CACHE_CHARACTERS) break;
    cache.delete(oldest);
    total -= size;
  }
  return source;
}

/** A `local/` name is the folder's, and changes when the repository is moved. */
function isForeign(repository: Repository, { repo }: CodeBlock): boolean {
  if (!repo || isOwn(repository, repo)) return false;
  return !repo.startsWith("local/") || repository.remotes.length > 0;
}

function contentOf(text: string): Content {
  return text.slice(0, 8000).includes("\0") ? { kind: "binary" } : { kind: "text", lines: linesOf(text) };
}

/** Read without git, which would pass the file through the filters that the repository names. */
export async function readWorkingFile({ top }: Repository, path: string): Promise<Content> {
  const file = join(top, path);
  const stat = await lstat(file).catch((error) => {
    if (codeOf(error) !== "ENOENT" && codeOf(error) !== "ENOTDIR") throw error;
  });
  if (stat?.isSymbolicLink()) return contentOf(await readlink(file));
  if (!stat?.isFile()) return { kind: "no-file" };
  return stat.size > MAX_FILE_BYTES ? { kind: "too-large" } : contentOf(await readFile(file, "utf8"));
}

/** The snapshot comes first, since the user's commit may have been amended away. */
async function readText(repository: Repository, block: CodeBlock): Promise<string | Source> {
  if (block.snapshot) {
    const args = ["cat-file", "blob", `${block.snapshot}:${SNAPSHOT_FILE}`];
    // Each byte that was not UTF-8 has become three.
    const copy = await snapshotGit(repository, args, { keepBytes: 4 * MAX_FILE_BYTES });
    if (succeeded(copy)) return outputOf(copy);
  }
  if (!block.sha) return { kind: "no-snapshot" };
  return repository.hasGit ? readBlob(repository, { ...block, sha: block.sha }) : { kind: "no-git" };
}

const blobOf = ({ sha, path }: CodeBlock): string => `${sha}^{commit}:${path}`;

/** One git call in the usual case. Its short budget keeps a huge file from being read to its end only to be refused. */
async function readBlob(repository: Repository, block: CodeBlock & { sha: string }): Promise<string | Source> {
  const { git } = repository;
  const keepBytes = MAX_FILE_BYTES;
  const quick = await git(["cat-file", "blob", blobOf(block)], { keepBytes, budgetMs: QUICK_READ_MS });
  if (quick.truncated) return { kind: "too-large" };
  if (succeeded(quick)) return quick.stdout;

  if (!(await hasCommit(repository, block.sha))) return { kind: "no-commit" };
  const [, type, id = ""] = outputOf(await git(["ls-tree", block.sha, "--", block.path])).split(/\s/);
  if (type !== "blob" || /\/$|^\.$/.test(block.path)) return { kind: "no-file" };
  const size = await git(["cat-file", "-s", id]);
  if (/promisor/.test(size.stderr)) return { kind: "not-fetched" };
  if (Number(outputOf(size)) > MAX_FILE_BYTES) return { kind: "too-large" };
  return outputOf(await git(["cat-file", "blob", id], { keepBytes }));
}

async function hasCommit({ git }: Repository, sha: string): Promise<boolean> {
  const outcome = await git(["cat-file", "--batch-check=%(objecttype)"], { input: `${sha}\n` });
  return !/promisor/.test(outcome.stderr) && outputOf(outcome).trim() === "commit";
}

/** The inbox's only use of the network, and only when the user asks for it. */
export async function fetchSource(repository: Repository, block: CodeBlock): Promise<void> {
  const { git } = repository;
  if (!block.sha) throw new Error("This file was uncommitted, so no remote has it.");
  const remotes = outputOf(await git(["remote"]))
    .split("\n")
    .filter(Boolean);
  if (remotes.length === 0) throw new Error("There is no remote to fetch from.");
  const branches = await git(["fetch", "--all", "--quiet", "--no-recurse-submodules"], FETCH);
  // A commit of a pull request, or one beyond a shallow clone, comes only when asked for by name.
  for (const remote of remotes) {
    if (await hasCommit(repository, block.sha)) break;
    await git(["fetch", "--quiet", "--no-recurse-submodules", "--", remote, block.sha], FETCH);
  }
  if (!(await hasCommit(repository, block.sha))) {
    throw new Error(succeeded(branches) ? "No remote has that commit." : `The fetch failed: ${reasonOf(branches)}.`);
  }
  // A partial clone gets a file's content when it is first asked about it.
  await git(["cat-file", "-s", blobOf(block)], FETCH);
}
