/** The workspace's repository as it is now: the names it goes by, and git inside it. */
import { basename } from "node:path";
import { type Outcome, type Runner, succeeded } from "../process/runner.ts";
import { messageOf } from "../text.ts";
import { type GitOptions, localGit } from "../workspace/git.ts";
import { short } from "./labels.ts";
import type { Place } from "./place.ts";
import { type CodeBlock, LIMITS } from "./wire.ts";

interface Remote {
  host: string;
  /** `owner/name`. */
  repo: string;
}

export interface Repository extends Place {
  runner: Runner;
  /** The folder of the inbox's own git store. */
  snapshots: string;
  remotes: Remote[];
  /** What a code block's `repo` may be, the best first. */
  names: string[];
  /** Why git cannot read the repository, if it cannot. */
  problem?: string;
  /** Makes no network call, unless its `env` allows one. */
  git(args: string[], options?: GitOptions): Promise<Outcome>;
}

export async function openRepository(runner: Runner, place: Place, snapshots: string): Promise<Repository> {
  const run: Repository["git"] = (args, options) =>
    localGit(runner, place.top, ["--no-replace-objects", ...args], options);
  const found = place.hasGit ? await remotesOf(run).catch(messageOf) : [];
  if (typeof found === "string")
    return { ...place, runner, snapshots, remotes: [], names: [], problem: found, git: run };
  // A linked worktree also goes by its own folder's name.
  const local = [place.home, place.top].map((folder) => `local/${basename(folder) || "root"}`.slice(0, LIMITS.repo));
  const names = [...new Set(found.length > 0 ? found.map(({ repo }) => repo) : local)];
  return { ...place, runner, snapshots, remotes: found, names, git: run };
}

async function remotesOf(run: Repository["git"]): Promise<Remote[]> {
  const pattern = "^remote\\..*\\.(push)?url$";
  const outcome = await run(["config", "--local", "--includes", "--get-regexp", pattern]);
  const noMatch = outcome.code === 1 && !outcome.stderr;
  // Asked for settings, git hides why it refuses a repository, such as one that another user owns.
  if (!noMatch && !succeeded(outcome)) outputOf(await run(["rev-parse"]));
  const settings = noMatch ? [] : outputOf(outcome).trim().split("\n");
  return settings
    .sort((a, b) => Number(b.startsWith("remote.origin.")) - Number(a.startsWith("remote.origin.")))
    .flatMap((setting) => parseRemote(setting.slice(setting.indexOf(" ") + 1)) ?? []);
}

/** Reads the https, ssh and scp forms. A path on this machine has no owner, and so gives no name. */
export function parseRemote(url: string): Remote | undefined {
  const [, host, path = ""] =
    /^(?!file:)[a-z+]+:\/\/(?:[^/]*@)?([^/]+?)(?::\d+)?\/(.+)$/i.exec(url) ??
    /^(?:[^/]*@)?([^/:]{2,}):(?!\/\/)(.+)$/.exec(url) ??
    [];
  const parts = path
    .replace(/(\.git)?\/*$/i, "")
    .split("/")
    .filter(Boolean);
  return host && parts.length >= 2 ? { host: host.toLowerCase(), repo: parts.slice(-2).join("/") } : undefined;
}

const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

export function isOwn({ names }: Repository, repo: string): boolean {
  return names.some((name) => sameName(name, repo));
}

/** Undefined without git, and before the first commit. */
export async function headOf({ hasGit, git }: Repository): Promise<string | undefined> {
  if (!hasGit) return undefined;
  const head = await git(["rev-parse", "--verify", "--quiet", "HEAD"]);
  return succeeded(head) ? head.stdout.trim() : undefined;
}

/** Whether a remote branch had the commit at the last fetch or push. */
export async function isPushed({ git }: Repository, sha: string): Promise<boolean> {
  const branches = await git(["for-each-ref", "--count=1", `--contains=${sha}`, "refs/remotes"]);
  return succeeded(branches) && branches.stdout !== "";
}

/** What to say before handing out a block's permalink, if it may lead nowhere. */
export async function permalinkWarning(repository: Repository, { sha }: CodeBlock): Promise<string | undefined> {
  if (!sha || (await isPushed(repository, sha))) return undefined;
  return `The commit ${short(sha)} is on no remote branch, so the link may not work until it is pushed.`;
}

export function permalink({ remotes }: Repository, { repo, path, startLine, endLine, sha }: CodeBlock): string {
  if (!sha) throw new Error("This file was uncommitted, so there is no permalink.");
  const named = repo ? remotes.filter((each) => sameName(each.repo, repo)) : remotes;
  const remote = named.find(({ host }) => /github|\.ghe\.com$/.test(host));
  if (!remote) throw new Error(`${repo ?? "This repository"} has no GitHub remote, so there is no permalink.`);
  // `ssh.github.com`, and aliases from an ssh configuration such as `github.com-work`, are not web hosts.
  const host = /(^|\.)github\.com(-|$)|^[^.]+$/.test(remote.host) ? "github.com" : remote.host;
  const file = path.split("/").map(encodeURIComponent).join("/");
  // GitHub renders these, and a rendered page has no line anchors.
  const plain = /\.(md|markdown|mdx|rst|adoc)$/i.test(path) ? "?plain=1" : "";
  const lines = startLine === endLine ? `L${startLine}` : `L${startLine}-L${endLine}`;
  return `https://${host}/${remote.repo}/blob/${sha}/${file}${plain}#${lines}`;
}

/** What git printed. Throws its reason if it failed. */
export function outputOf(outcome: Outcome): string {
  if (succeeded(outcome) && !outcome.truncated) return outcome.stdout;
  throw new Error(reasonOf(outcome));
}

export function reasonOf({ kind, truncated, stderr }: Outcome): string {
  if (kind === "timeout") return "git took too long";
  if (truncated) return "git printed too much";
  const reason = /^(?:fatal|error): (.*)/m.exec(stderr)?.[1] ?? stderr.trim();
  return reason.replace(/\.$/, "") || "git was stopped";
}
