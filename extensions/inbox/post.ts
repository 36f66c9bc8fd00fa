/** One call of `post_to_inbox`: stores the post, and tells the agent where the user will see other lines than it does. */
import { compareCard, loadCard } from "./card.ts";
import type { Inbox } from "./inbox.ts";
import { reference, shortSha } from "./labels.ts";
import { pinBlocks } from "./pin.ts";
import { refusal } from "./refusal.ts";
import { branchOf, type GitRepository, isPushed } from "./repository.ts";
import { validatePost } from "./validate.ts";
import type { CodeBlock, Origin } from "./wire.ts";

/** Posts an item, or withdraws one. Returns its id and the text of the tool's result. */
export async function post(inbox: Inbox, args: unknown): Promise<{ id: string; text: string }> {
  const { withdraw, blocks, response } = Object(args);
  if (withdraw) {
    const isAlsoPost = blocks?.length > 0 || response;
    if (isAlsoPost) throw refusal("UNREADABLE_POST", "Withdraw in one call, and post in another.");
    const id = String(withdraw);
    return { id, text: await inbox.withdraw(id) };
  }

  const repository = await inbox.repository();
  const valid = await validatePost(args ?? {}, repository);
  const pinned = await pinBlocks(repository, valid.blocks);
  const id = await inbox.add({ origin: await originOf(inbox, repository), ...valid, blocks: pinned });

  const codeBlocks = valid.blocks.filter((block) => block.type === "code");
  const warnings = await Promise.all(codeBlocks.map((block) => warningsAbout(repository, block)));
  const next = valid.response ? " The answer will come as a message; carry on meanwhile." : "";
  return { id, text: [`Posted inbox item ${id}.${next}`, ...warnings.flat()].join("\n") };
}

async function originOf({ session }: Inbox, repository: GitRepository): Promise<Origin> {
  const { top, worktreeId } = repository;
  return { session: session.id, worktree: top, worktreeId, branch: await branchOf(repository) };
}

async function warningsAbout(repository: GitRepository, block: CodeBlock): Promise<string[]> {
  // Without a commit, the user sees the file just as the agent does.
  if (!block.sha) return [];
  const card = await loadCard(repository, block);
  if (card.kind === "notice") return [`${reference(block)}: ${card.notice}`];

  const [pushed, { isSame, note }] = await Promise.all([
    isPushed(repository, block.sha),
    compareCard(repository, card),
  ]);
  const warnings: string[] = [];
  if (!pushed) warnings.push(`The commit ${shortSha(block.sha)} is not on any remote branch.`);
  if (!isSame) warnings.push(`The user sees the commit's lines, which differ in the working tree. ${note}`);
  return warnings.map((warning) => `${reference(block)}: ${warning}`);
}
