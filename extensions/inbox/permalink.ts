/** The GitHub address of a code block's lines. */
import { shortSha } from "./labels.ts";
import { isSameName } from "./remotes.ts";
import { type GitRepository, isPushed } from "./repository.ts";
import type { CodeBlock } from "./wire.ts";

/** GitHub renders these, and a rendered page has no line anchors. */
const RENDERED_FILE = /\.(md|markdown|mdx|rst|adoc)$/i;

export function permalink({ remotes }: GitRepository, { repo, path, startLine, endLine, sha }: CodeBlock): string {
  if (!sha) throw new Error("Copy the lines instead. This file was uncommitted, so there is no permalink.");
  const candidates = repo ? remotes.filter((each) => isSameName(each.repo, repo)) : remotes;
  const remote = candidates.find(({ host }) => /github|\.ghe\.com$/.test(host));
  if (!remote) {
    const name = repo ?? "This repository";
    throw new Error(`Copy the lines instead. ${name} has no GitHub remote, so there is no permalink.`);
  }
  const file = path.split("/").map(encodeURIComponent).join("/");
  const query = RENDERED_FILE.test(path) ? "?plain=1" : "";
  const anchor = startLine === endLine ? `L${startLine}` : `L${startLine}-L${endLine}`;
  return `https://${webHost(remote.host)}/${remote.repo}/blob/${sha}/${file}${query}#${anchor}`;
}

/** `ssh.github.com` is not a web host, nor is an alias from an ssh configuration such as `github.com-work`. */
function webHost(host: string): string {
  const isGithubCom = /(^|\.)github\.com(-|$)/.test(host);
  const isBareAlias = !host.includes(".");
  return isGithubCom || isBareAlias ? "github.com" : host;
}

/** What to say before handing out a block's permalink, if it may lead nowhere. */
export async function permalinkWarning(repository: GitRepository, { sha }: CodeBlock): Promise<string | undefined> {
  if (!sha || (await isPushed(repository, sha))) return undefined;
  return `Push commit ${shortSha(sha)} first. It is on no remote branch, so the link may not work yet.`;
}
