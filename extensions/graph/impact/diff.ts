/** The working tree against a commit, submodules included. All that `git status` shows is somewhere in the result. */
import { dirname, join } from "node:path";
import { gitTopLevel, isRepository } from "../../workspace/git.ts";
import { Pace } from "../../workspace/pace.ts";
import { pathWithin } from "../../workspace/paths.ts";
import type { View } from "../live/view.ts";
import type { FilePatch, Hunk } from "./patch.ts";
import { WorkingTree } from "./working-tree.ts";

/** Their paths go on one command line. */
const MAX_FORCED_TO_TEXT = 200;

/** Paths count from the view's root. */
export interface Diff {
  /** What the tree was compared with, in words. */
  base: string;
  /** Why that may not be what was meant. */
  caveat?: string;
  hunks: Map<string, Hunk[]>;
  untracked: string[];
  /** What changed with no lines to follow, and what it is. */
  opaque: Map<string, string>;
}

export async function workingDiff(view: View, base: string | undefined): Promise<Diff> {
  const { root, top } = view;
  if (!isRepository(top)) {
    const why = isRepository(gitTopLevel(root) ?? root)
      ? "the repository ignores this folder"
      : "this folder is not in a git repository";
    throw new Error(`There is no diff, since ${why}. Give targets.`);
  }
  const tree = await WorkingTree.open(view, top, pathWithin(top, root));
  const { commit, ...described } = await startOf(tree, base?.trim() || "HEAD");
  const diff: Diff = { ...described, hunks: new Map(), untracked: [], opaque: new Map() };
  await collect(view, tree, commit, diff);
  return diff;
}

export function changedPaths({ hunks, untracked, opaque }: Diff): string[] {
  return [...new Set([...hunks.keys(), ...untracked, ...opaque.keys()])];
}

/** A base such as `main` counts from where this branch left it, so that what others did since is not taken for ours. */
async function startOf(tree: WorkingTree, name: string): Promise<Pick<Diff, "base" | "caveat"> & { commit?: string }> {
  const tip = await tree.resolve(`${name}^{commit}`);
  if (name === "HEAD") return { commit: tip, base: tip ? name : "an empty repository" };
  const fork = tip && (await tree.mergeBase(tip));
  if (fork) return { commit: fork, base: fork === tip ? name : `the fork from ${name}` };
  const isShallow = await tree.isShallow();
  const advice = isShallow ? " This is a shallow clone: git fetch --unshallow brings the rest of its history." : "";
  if (!tip) throw new Error(`git knows no commit called ${name}.${advice}`);
  const caveat = `There is no merge base with ${name}, so what changed on ${name} is counted too.${advice}`;
  return { commit: tip, base: name, caveat };
}

/** Without a commit, everything is new. */
async function collect(view: View, tree: WorkingTree, commit: string | undefined, diff: Diff): Promise<void> {
  const fromRoot = (path: string): string => pathWithin(view.root, join(tree.top, path)) ?? path;
  const isSource = (path: string): boolean => view.parser.languageOf(fromRoot(path)) !== undefined;
  const [patches, status, submodules] = await Promise.all([
    commit ? patchesOf(tree, commit, isSource) : new Map<string, FilePatch>(),
    tree.status(),
    tree.submodules(),
  ]);

  for (const [path, patch] of patches) {
    if (patch.hunks.length > 0 && !patch.isSubmodule) diff.hunks.set(fromRoot(path), patch.hunks);
    else diff.opaque.set(fromRoot(path), describe(patch));
  }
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
    await collect(view, submodule, start ?? (await submodule.resolve("HEAD")), diff);
    const isFollowed = start && changedPaths(diff).length > before;
    if (isFollowed) diff.opaque.delete(fromRoot(path));
  }
}

/** Source that `.gitattributes` marks `-diff` or `binary` has lines all the same. */
async function patchesOf(tree: WorkingTree, commit: string, isSource: (path: string) => boolean) {
  const patches = await tree.patch(commit);
  const marked = [...patches].filter(([path, { isBinary }]) => isBinary && isSource(path)).map(([path]) => path);
  return new Map([...patches, ...(await tree.textPatch(commit, marked.slice(0, MAX_FORCED_TO_TEXT)))]);
}

function describe({ isSubmodule, isBinary, hasNewMode }: FilePatch): string {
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
