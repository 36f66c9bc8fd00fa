/**
 * The files that git sees, tracked or not ignored, minus the user's `.cgcignore`. Asking git for them would start a
 * process and walk the tree before every answer. So git lists only what it tracks, when its index changes, and a folder
 * is read again only when it has changed.
 */

import { type Dirent, readdirSync } from "node:fs";
import type { Runner } from "../../process/runner.ts";
import { compareText } from "../../text.ts";
import { isLinkedWorktree, isRepository } from "../git.ts";
import { TooManyFiles } from "../listing.ts";
import { Pace } from "../pace.ts";
import { stampOf, statOf } from "../stamp.ts";
import { Checkout, NOTHING_TRACKED, type Tracked } from "./checkout.ts";
import { DEPENDENCY_FOLDERS, holdsDependencies, readCgcignore, readIgnoreLines } from "./ignore-files.ts";
import { Patterns } from "./patterns.ts";

/** Paths count from the top, and a folder's ends with `/`. Links are left out: their targets are listed, or must not be. */
export interface Visible {
  files: string[];
  /** What git would show and the walk could not, with the cause. */
  missing: Map<string, string>;
  /** False for a folder that is ignored. */
  hasFolder(path: string): boolean;
  /** Whether a `.cgcignore` matches this path, which need not exist. */
  isHidden(path: string): boolean;
}

export interface WalkOptions {
  /** Only this folder is listed, under the ignore files of those above it too. "" for the top itself. */
  folder: string;
  /** Whether `folder` is listed even though it is ignored. The patterns that do not match it still apply. */
  isSpared?: boolean;
  /** Whether a file is of any use. Only these are listed and counted. */
  wants(name: string): boolean;
}

/** What is in force in a folder. Each is the very same object for as long as its sources stay the same. */
interface FolderRules {
  tracked: Tracked;
  /** Git's patterns, which hide only what is not tracked. */
  ignored: Patterns;
  /** Those of `.cgcignore`, which hide anything. */
  hidden: Patterns;
}

interface WalkedFolder {
  stamp: string | undefined;
  entries: Dirent[];
  names: Set<string>;
  shown?: { rules: FolderRules; files: string[]; folders: string[] };
}

export class Walk {
  readonly #runner: Runner;
  readonly #top: string;
  readonly #options: WalkOptions;
  readonly #checkouts = new Map<string, Checkout>();
  readonly #outermost: FolderRules = {
    tracked: NOTHING_TRACKED,
    ignored: new Patterns(),
    hidden: new Patterns(),
  };
  #folders = new Map<string, WalkedFolder>();

  constructor(runner: Runner, top: string, options: WalkOptions) {
    this.#runner = runner;
    this.#top = top;
    this.#options = options;
  }

  /** Throws `TooManyFiles` as soon as the count passes `limit`. */
  async list(limit: number, signal: AbortSignal): Promise<Visible> {
    const pace = new Pace(signal);
    const seen = new Map<string, WalkedFolder>();
    const [files, missing, hiders] = [[] as string[], new Map<string, string>(), new Map<string, Patterns>()];
    const waiting = [{ path: "", inherited: this.#outermost }];
    for (const { path, inherited } of waiting) {
      if (pace.due()) await pace.rest();
      const folder = this.#read(path);
      if (!folder) {
        if (path.includes("\uFFFD")) missing.set(path, "its name is not UTF-8");
        else if (statOf(this.#absolute(path))) missing.set(path, "it cannot be read");
        continue;
      }
      seen.set(path, folder);
      const { names } = folder;
      // Git takes a folder with files that it tracks for its own, whatever else lies there.
      const isCheckout = names.has(".git") && !inherited.tracked.folders.has(path);
      if (isCheckout && path && isLinkedWorktree(this.#absolute(path))) continue;
      const checkout = isCheckout ? await this.#checkoutAt(path)?.read(pace, signal) : undefined;
      if (checkout) noteAbsent(path, checkout.tracked, missing);
      const isEmptySubmodule = !names.has(".git") && inherited.tracked.files.has(path.slice(0, -1));
      if (isEmptySubmodule) missing.set(path, "it is a submodule that is not checked out");

      const rules = this.#withIgnoreFiles({ ...inherited, ...checkout }, path, names);
      if (rules.hidden !== inherited.hidden) hiders.set(path, rules.hidden);

      if (!folder.shown || !isSame(folder.shown.rules, rules)) {
        folder.shown = await this.#sift(path, folder, rules, pace);
      }
      for (const file of folder.shown.files) files.push(file);
      for (const child of folder.shown.folders) waiting.push({ path: child, inherited: rules });
      if (files.length > limit) throw new TooManyFiles(limit);
    }
    this.#folders = seen;
    const isHidden = (path: string): boolean => {
      const [, nearest] = [...hiders].findLast(([folder]) => path.startsWith(folder)) ?? [];
      return nearest?.match(path) ?? false;
    };
    return { files, missing, hasFolder: (path) => seen.has(path), isHidden };
  }

  /** Undefined if it cannot be read. For the top that is an error, since it would look like a tree with no files. */
  #read(path: string): WalkedFolder | undefined {
    const stats = statOf(this.#absolute(path));
    const stamp = stats && stampOf(stats);
    const known = this.#folders.get(path);
    if (stamp && known?.stamp === stamp) return known;
    try {
      const entries = readdirSync(this.#absolute(path), { withFileTypes: true });
      entries.sort((a, b) => compareText(a.name, b.name));
      return { stamp, entries, names: new Set(entries.map(({ name }) => name)) };
    } catch (error) {
      if (path === "") throw error;
      return undefined;
    }
  }

  #checkoutAt(path: string): Checkout | undefined {
    const top = this.#absolute(path);
    if (!isRepository(top)) return undefined;
    if (!this.#checkouts.has(path)) this.#checkouts.set(path, new Checkout(this.#runner, top, path));
    return this.#checkouts.get(path);
  }

  /** They are read every time, since an edit leaves no mark on their folder. */
  #withIgnoreFiles({ tracked, ignored, hidden }: FolderRules, path: string, names: ReadonlySet<string>): FolderRules {
    const here = this.#absolute(path);
    let lines = names.has(".gitignore") ? readIgnoreLines(`${here}.gitignore`) : [];
    if (path.length > this.#options.folder.length && holdsDependencies(path, names)) lines = ["*"];
    const own = names.has(".cgcignore") ? readCgcignore(`${here}.cgcignore`) : [];
    const { folder, isSpared } = this.#options;
    const isAbove = isSpared && path.length < folder.length;
    const spare = (patterns: Patterns): Patterns => (isAbove ? patterns.sparing(folder) : patterns);
    return { tracked, ignored: spare(ignored.with(path, lines)), hidden: spare(hidden.with(path, own)) };
  }

  async #sift(
    parent: string,
    { entries }: WalkedFolder,
    rules: FolderRules,
    pace: Pace,
  ): Promise<NonNullable<WalkedFolder["shown"]>> {
    const { folder: wanted, wants, isSpared } = this.#options;
    const { tracked, ignored, hidden } = rules;
    const [files, folders] = [[] as string[], [] as string[]];
    for (const entry of entries) {
      if (pace.due()) await pace.rest();
      const isFolder = entry.isDirectory();
      if (entry.name === ".git" || !(isFolder || (entry.isFile() && wants(entry.name)))) continue;
      const path = parent + entry.name + (isFolder ? "/" : "");
      const leadsToWanted = isFolder && wanted.startsWith(path);
      if (!path.startsWith(wanted) && !leadsToWanted) continue;
      const isTracked = tracked.files.has(parent + entry.name) || tracked.folders.has(path);
      const isDependency = isFolder && DEPENDENCY_FOLDERS.includes(`${entry.name}/`) && !(isSpared && leadsToWanted);
      if (hidden.match(path) || (!isTracked && (isDependency || ignored.match(path)))) continue;
      (isFolder ? folders : files).push(path);
    }
    return { rules, files, folders };
  }

  #absolute(path: string): string {
    return `${this.#top}/${path}`;
  }
}

function isSame(a: FolderRules, b: FolderRules): boolean {
  return a.tracked === b.tracked && a.ignored === b.ignored && a.hidden === b.hidden;
}

function noteAbsent(folder: string, { sparse, problem }: Tracked, missing: Map<string, string>): void {
  for (const path of sparse) missing.set(path, "it is outside the sparse checkout");
  if (problem) missing.set(`${folder}.git/`, `tracked files that match an ignore pattern are unknown: ${problem}`);
}
