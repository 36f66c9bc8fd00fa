/** Fetches a code block's commit. This is the inbox's only use of the network, and the user has to ask for it. */
import { succeeded } from "../process/runner.ts";
import { linesOf } from "../text.ts";
import { failureReason, outputOf } from "./git-output.ts";
import { blobName } from "./posted-file.ts";
import { type GitRepository, hasCommit } from "./repository.ts";
import type { CodeBlock } from "./wire.ts";

/** Restores the variables that `localGit` sets to stay off the network. */
const ONLINE = {
  env: { GIT_NO_LAZY_FETCH: process.env.GIT_NO_LAZY_FETCH, GIT_ALLOW_PROTOCOL: process.env.GIT_ALLOW_PROTOCOL },
  budgetMs: 120_000,
};

export async function fetchCommit(repository: GitRepository, { sha, path }: CodeBlock): Promise<void> {
  const { git } = repository;
  if (!sha) throw new Error("This file was uncommitted, so no remote has it.");
  const remotes = linesOf(outputOf(await git(["remote"])));
  if (remotes.length === 0) throw new Error("Add a remote that has the commit. There is none to fetch from.");

  const branches = await git(["fetch", "--all", "--quiet", "--no-recurse-submodules"], ONLINE);
  // A commit of a pull request, or one beyond a shallow clone, comes only when asked for by name.
  for (const remote of remotes) {
    if (await hasCommit(repository, sha)) break;
    await git(["fetch", "--quiet", "--no-recurse-submodules", "--", remote, sha], ONLINE);
  }
  if (!(await hasCommit(repository, sha))) {
    if (succeeded(branches)) throw new Error("Push that commit from where it was made. No remote has it.");
    throw new Error(`Run git fetch yourself. It failed here: ${failureReason(branches)}.`);
  }
  // A partial clone gets a file's content when it is first asked about it.
  await git(["cat-file", "-s", blobName(sha, path)], ONLINE);
}
