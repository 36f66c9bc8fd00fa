/** What git knows of one working tree: the files that it tracks, and the patterns that it ignores everywhere. */
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { type Outcome, type Runner, succeeded } from "../../process/runner.ts";
import { gitFoldersOf, localGit } from "../git.ts";
import type { Pace } from "../pace.ts";
import { stampOf, statOf } from "../stamp.ts";
import { readIgnoreLines } from "./ignore-files.ts";
import { Patterns } from "./patterns.ts";

const MAX_LISTING_BYTES = 256 * 1024 * 1024;

/** Paths count from the top of the walk, and a folder's ends with `/`. */
export interface Tracked {
  /** A submodule is among the files. */
  files: ReadonlySet<string>;
  /** Those with a tracked file somewhere inside. */
  folders: ReadonlySet<string>;
  /** What a sparse checkout has left off the disk. A folder stands for all that it would hold. */
  sparse: ReadonlySet<string>;
  /** Why git could not list them, if so. */
  problem?: string;
}

export const NOTHING_TRACKED: Tracked = { files: new Set(), folders: new Set(), sparse: new Set() };

interface Known {
  /** Of the index and the configuration. Undefined if those are too new to tell. */
  stamp: string | undefined;
  tracked: Tracked;
  configFiles: string[];
  excludesFile: string;
  noPatterns: Patterns;
}

export class Checkout {
  readonly #runner: Runner;
  readonly #top: string;
  readonly #folder: string;
  #known: Known | undefined;

  /** `top` is absolute, and `folder` is the same place as the walk names it. */
  constructor(runner: Runner, top: string, folder: string) {
    this.#runner = runner;
    this.#top = top;
    this.#folder = folder;
  }

  /** Starts git only when the index or the configuration has changed. Otherwise both are the very same objects. */
  async read(pace: Pace, signal: AbortSignal): Promise<{ tracked: Tracked; ignored: Patterns }> {
    const { own, common } = gitFoldersOf(this.#top);
    const watched = [join(own, "index"), join(common, "config"), ...userConfigFiles()];
    const stamp = stampOfAll([...watched, ...(this.#known?.configFiles ?? [])]);
    if (!stamp || this.#known?.stamp !== stamp) this.#known = await this.#ask(watched, stamp, pace, signal);
    const { tracked, excludesFile, noPatterns } = this.#known;
    const lines = [...readIgnoreLines(excludesFile), ...readIgnoreLines(join(common, "info/exclude"))];
    return { tracked, ignored: noPatterns.with(this.#folder, lines) };
  }

  async #ask(watched: string[], stamp: string | undefined, pace: Pace, signal: AbortSignal): Promise<Known> {
    const run = (args: string): Promise<Outcome> =>
      localGit(this.#runner, this.#top, args.split(" "), { signal, keepBytes: MAX_LISTING_BYTES });
    const [listing, config] = await Promise.all([run("ls-files -z -t"), run("config -z --list --show-origin")]);
    signal.throwIfAborted();
    const { settings, origins } = settingsIn(config.stdout);
    const excludesFile = settings.get("core.excludesfile")?.replace(/^~(?=\/)/, homedir);
    const isListed = succeeded(listing) && !listing.truncated;
    return {
      stamp: listing.kind === "timeout" ? undefined : stamp,
      tracked: isListed ? await this.#trackedIn(listing.stdout, pace) : { ...NOTHING_TRACKED, problem: why(listing) },
      configFiles: origins.map((file) => resolve(this.#top, file)).filter((file) => !watched.includes(file)),
      excludesFile: resolve(this.#top, excludesFile ?? join(userGitFolder(), "ignore")),
      noPatterns: new Patterns(/^(?:true|yes|on|1)$/i.test(settings.get("core.ignorecase") ?? "")),
    };
  }

  /** Each entry is a letter, a space and a path. */
  async #trackedIn(listing: string, pace: Pace): Promise<Tracked> {
    const [files, folders, sparse] = [new Set<string>(), new Set<string>(), new Set<string>()];
    for (const [entry] of listing.matchAll(/[^\0]+/g)) {
      if (pace.due()) await pace.rest();
      const path = this.#folder + entry.slice(2);
      files.add(path);
      if (entry.startsWith("S")) this.#noteIfAbsent(entry.slice(2), sparse);
      for (let folder = folderOf(path); folder && !folders.has(folder); folder = folderOf(folder)) folders.add(folder);
    }
    return { files, folders, sparse };
  }

  #noteIfAbsent(path: string, sparse: Set<string>): void {
    let outermost = "";
    for (const [part] of path.matchAll(/[^/]+\/?/g)) {
      outermost += part;
      if (sparse.has(this.#folder + outermost)) return;
      if (existsSync(join(this.#top, outermost))) continue;
      sparse.add(this.#folder + outermost);
      return;
    }
  }
}

function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/", path.length - 2) + 1);
}

function why({ stderr, kind }: Outcome): string {
  return stderr.trim().split("\n")[0] || kind;
}

/** The output has an origin, then a key and its value on two lines, each ended by a NUL. */
function settingsIn(output: string): { settings: Map<string, string>; origins: string[] } {
  const entries = [...output.matchAll(/([^\0]*)\0([^\0\n]*)(?:\n([^\0]*))?\0/g)];
  const origins = entries.flatMap(([, origin = ""]) => /^file:(.*)/s.exec(origin)?.[1] ?? []);
  return {
    settings: new Map(entries.map(([, , key = "", value = "true"]) => [key, value])),
    origins: [...new Set(origins)],
  };
}

function userGitFolder(): string {
  return join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git");
}

/** Watched even while they do not exist. */
function userConfigFiles(): string[] {
  return [process.env.GIT_CONFIG_GLOBAL || join(homedir(), ".gitconfig"), join(userGitFolder(), "config")];
}

function stampOfAll(files: string[]): string | undefined {
  const stamps = files.map(statOf).map((stats) => (stats ? stampOf(stats) : "absent"));
  return stamps.includes(undefined) ? undefined : stamps.join();
}
