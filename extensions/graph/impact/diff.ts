/** The working tree against a commit, submodules included, or one commit against another. All that `git status` shows is somewhere in the result. */
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { gitTopLevel, isRepository } from "../../workspace/git.ts";
import { Pace } from "../../workspace/pace.ts";
import { pathWithin } from "../../workspace/paths.ts";
import type { View } from "../live/view.ts";
import type { FilePatch, Hunk } from "./patch.ts";
import { type RevisionRange, WorkingTree } from "./working-tree.ts";

/** Their paths go on one command line. */
const MAX_FORCED_TO_TEXT = 200;

/** Paths count from the view's root. */
export interface Diff {
  /** What the tree was compared with, in words. */
  base: string;
  /** The commit that was compared, if not the working tree. */
  head?: string;
  /** Why that may not be what was meant. */
  caveat?: string;
  hunks: Map<string, Hunk[]>;
  untracked: string[];
  /** The tracked files that are new, and those that are gone. */
  added: Set<string>;
  deleted: Set<string>;
  /** What changed with no lines to follow, and what it is. */
  opaque: Map<string, string>;
}

export async function openTree(view: View): Promise<WorkingTree> {
  const { root, top } = view;
  if (!isRepository(top)) {
    const why = isRepository(gitTopLevel(root) ?? root)
      ? "the repository ignores this folder"
      : "this folder is not in a git repository";
    throw new Error(`There is no diff, since ${why}. Give targets.`);
  }
  return WorkingTree.open(view, top, pathWithin(top, root));
}

export async function resolveCommit(tree: WorkingTree, name: string): Promise<string> {
  const commit = await tree.resolve(`${name}^{commit}`);
  if (!commit) throw new Error(`git knows no commit called ${name}.${await shallowCloneAdvice(tree)}`);
  return commit;
}

export async function workingDiff(view: View, base: string | undefined): Promise<Diff> {
  const tree = await openTree(view);
  const name = base?.trim() || "HEAD";
  const { commit, ...described } = name === "HEAD" ? await lastCommit(tree) : await forkOf(tree, name, "HEAD");
  const diff = emptyDiff(described);
  await addWorkingChanges(view, tree, commit, diff);
  return diff;
}

/** What `head` changed since `base`, or else since its first parent. `view` is the workspace at `head`. */
export async function pastDiff(view: View, base: string | undefined, head: string): Promise<Diff> {
  const tree = await openTree(view);
  const end = await resolveCommit(tree, head);
  const { commit, ...described } = base?.trim()
    ? await forkOf(tree, base.trim(), end)
    : await parentOf(tree, end, head);
  const diff = { ...emptyDiff(described), head };
  await addPatches(view, tree, [commit ?? (await tree.emptyTree()), end], diff);
  return diff;
}

export function changedPaths({ hunks, untracked, opaque }: Diff): string[] {
  return [...new Set([...hunks.keys(), ...untracked, ...opaque.keys()])];
}

type DiffBase = Pick<Diff, "base" | "caveat"> & { commit?: string };

function emptyDiff(described: Omit<DiffBase, "commit">): Diff {
  return { ...described, hunks: new Map(), untracked: [], opaque: new Map(), added: new Set(), deleted: new Set() };
}

async function lastCommit(tree: WorkingTree): Promise<DiffBase> {
  const commit = await tree.resolve("HEAD^{commit}");
  return { commit, base: commit ? "HEAD" : "an empty repository" };
}

async function parentOf(tree: WorkingTree, commit: string, name: string): Promise<DiffBase> {
  const parent = await tree.resolve(`${commit}^`);
  if (parent) return { commit: parent, base: `${name}^` };
  const advice = await shallowCloneAdvice(tree);
  if (advice) throw new Error(`git has no parent of ${name} to compare it with.${advice}`);
  return { base: "an empty repository" };
}

/** A base such as `main` counts from where this branch left it, so that what others did since is not taken for ours. */
async function forkOf(tree: WorkingTree, name: string, end: string): Promise<DiffBase> {
  const tip = await resolveCommit(tree, name);
  const fork = await tree.mergeBase(tip, end);
  if (fork) return { commit: fork, base: fork === tip ? name : `the fork from ${name}` };
  const caveat = `There is no merge base with ${name}, so what changed on ${name} is counted too.`;
  return { commit: tip, base: name, caveat: caveat + (await shallowCloneAdvice(tree)) };
}

async function shallowCloneAdvice(tree: WorkingTree): Promise<string> {
  const isShallow = await tree.isShallow();
  return isShallow ? " This is a shallow clone: git fetch --unshallow brings the rest of its history." : "";
}

function pathFromRoot({ root }: View, tree: WorkingTree, path: string): string {
  return pathWithin(root, join(tree.top, path)) ?? path;
}

async function addPatches(
  view: View,
  tree: WorkingTree,
  range: RevisionRange,
  diff: Diff,
): Promise<Map<string, FilePatch>> {
  const isSource = (path: string): boolean => view.parser.languageOf(pathFromRoot(view, tree, path)) !== undefined;
  const patches = await patchesOf(tree, range, isSource);
  const isBetweenCommits = range.length === 2;
  for (const [inTree, patch] of patches) {
    const path = pathFromRoot(view, tree, inTree);
    if (patch.hunks.length > 0 && !patch.isSubmodule) diff.hunks.set(path, patch.hunks);
    else diff.opaque.set(path, describeOpaque(patch));
    if (patch.isNew) diff.added.add(path);
    // Git also calls a file deleted that it merely no longer tracks.
    if (patch.isDeleted && (isBetweenCommits || !existsSync(join(view.root, path)))) diff.deleted.add(path);
  }
  return patches;
}

/** Without a commit, everything is new. */
async function addWorkingChanges(view: View, tree: WorkingTree, commit: string | undefined, diff: Diff): Promise<void> {
  const fromRoot = (path: string): string => pathFromRoot(view, tree, path);
  const [patches, status, submodules] = await Promise.all([
    commit ? addPatches(view, tree, [commit], diff) : new Map<string, FilePatch>(),
    tree.status(),
    tree.submodules(),
  ]);

  const pace = new Pace(view.signal);
  for (const { path, isUntracked } of status) {
    if (pace.due()) await pace.rest();
    if (path.endsWith("/")) await addNewFolder(view, tree, fromRoot(path), diff);
    else if (isUntracked || !commit) diff.untracked.push(fromRoot(path));
    else if (!patches.has(path))
      diff.opaque.set(fromRoot(path), "a file that differs only in git's index or in line endings");
  }
  for (const path of submodules.filter((each) => isRepository(join(tree.top, each)))) {
    const submodule = await WorkingTree.open(view, join(tree.top, path));
    const recorded = commit && (await tree.resolve(`${commit}:${path}`));
    const start = recorded && (await submodule.resolve(`${recorded}^{commit}`));
    const before = changedPaths(diff).length;
    await addWorkingChanges(view, submodule, start ?? (await submodule.resolve("HEAD")), diff);
    const isFollowed = start && changedPaths(diff).length > before;
    if (isFollowed) diff.opaque.delete(fromRoot(path));
  }
}

/** Source that `.gitattributes` marks `-diff` or `binary` has lines all the same. */
async function patchesOf(tree: WorkingTree, range: RevisionRange, isSource: (path: string) => boolean) {
  const patches = await tree.patch(range);
  const marked = [...patches].filter(([path, { isBinary }]) => isBinary && isSource(path)).map(([path]) => path);
  return new Map([...patches, ...(await tree.textPatch(range, marked.slice(0, MAX_FORCED_TO_TEXT)))]);
}

function describeOpaque({ isSubmodule, isBinary, hasNewMode }: FilePatch): string {
  if (isSubmodule) return "a submodule";
  if (isBinary) return "a file that git takes for binary";
  return hasNewMode ? "a file of which only the mode changed" : "an empty file";
}

/** The files of a repository inside it are no change to this one. */
async function addNewFolder(view: View, tree: WorkingTree, folder: string, diff: Diff): Promise<void> {
  const pace = new Pace(view.signal);
  const before = diff.untracked.length;
  const prefix = folder && `${folder}/`;
  for (const path of [...view.files.keys(), ...view.unread.keys()].filter((each) => each.startsWith(prefix))) {
    if (pace.due()) await pace.rest();
    if (gitTopLevel(dirname(join(view.root, path))) === tree.top) diff.untracked.push(path);
  }
  if (diff.untracked.length > before) return;
  const isNested = isRepository(join(view.root, folder));
  diff.opaque.set(folder, isNested ? "a repository of its own" : "a new folder with no file that is read");
}
