/** A repository's remotes, each as a host and an `owner/name`. */
import { type Outcome, succeeded } from "../process/runner.ts";
import { linesOf } from "../text.ts";
import { outputOf } from "./git-output.ts";

export interface GitRemote {
  host: string;
  /** `owner/name`. */
  repo: string;
}

/** `scheme://user@host:port/path`. Both patterns capture the host and the path. */
const URL_FORM = /^(?!file:)[a-z+]+:\/\/(?:[^/]*@)?([^/]+?)(?::\d+)?\/(.+)$/i;
/** `user@host:path`. The host has at least two characters, because `C:` is a drive. */
const SCP_FORM = /^(?:[^/]*@)?([^/:]{2,}):(?!\/\/)(.+)$/;

/** `origin` comes first. Throws if git cannot read the repository. */
export async function readRemotes(git: (args: string[]) => Promise<Outcome>): Promise<GitRemote[]> {
  const outcome = await git(["config", "--local", "--includes", "--get-regexp", "^remote\\..*\\.(push)?url$"]);
  const hasNoRemote = outcome.code === 1 && !outcome.stderr;
  if (hasNoRemote) return [];
  // `git config` hides why it refuses a repository, such as one that another user owns. `git rev-parse` says why.
  if (!succeeded(outcome)) outputOf(await git(["rev-parse"]));

  const settings = linesOf(outputOf(outcome));
  const isOrigin = (setting: string): boolean => setting.startsWith("remote.origin.");
  const originFirst = [...settings.filter(isOrigin), ...settings.filter((setting) => !isOrigin(setting))];
  const urls = originFirst.map((setting) => setting.slice(setting.indexOf(" ") + 1));
  return urls.flatMap((url) => parseRemote(url) ?? []);
}

/** A path on this machine has no owner, and so gives undefined. */
export function parseRemote(url: string): GitRemote | undefined {
  const [, host, path] = URL_FORM.exec(url) ?? SCP_FORM.exec(url) ?? [];
  if (!host || !path) return undefined;
  const withoutSuffix = path.replace(/(\.git)?\/*$/i, "");
  const segments = withoutSuffix.split("/").filter(Boolean);
  if (segments.length < 2) return undefined;
  return { host: host.toLowerCase(), repo: segments.slice(-2).join("/") };
}

export function isSameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}
