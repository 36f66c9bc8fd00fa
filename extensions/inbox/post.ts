/** Checks a post, stores it, and tells the agent what its reader will not see as the agent does. */
import { z } from "zod";
import { succeeded } from "../process/runner.ts";
import { driftNote, loadCard } from "./card.ts";
import type { Inbox } from "./inbox.ts";
import { MAX_SPAN, reference, short } from "./labels.ts";
import { type Pinned, pin, withSnapshot } from "./pin.ts";
import { refusal } from "./refusal.ts";
import { headOf, isOwn, isPushed, type Repository } from "./repository.ts";
import {
  blockSchema,
  type CodeBlock,
  faultsOf,
  LIMITS,
  type Origin,
  type Post,
  postSchema,
  responseSchema,
} from "./wire.ts";

const BLOCK_SHAPES = new Map([
  ["markdown", '{type: "markdown", text}'],
  ["link", '{type: "link", url, label?}'],
  ["code", '{type: "code", path, startLine, endLine, repo?, sha?}'],
]);
const RESPONSE_SHAPES = '{type: "choice", options[]}, {type: "text"} or {type: "done"}';
const LINES_RULE =
  `path is from the repository's root, has 1 to ${LIMITS.path} characters and cannot leave it. ` +
  `Lines count from 1, run forward and span at most ${MAX_SPAN}.`;

const outline = postSchema.extend({
  blocks: z.array(z.unknown()).max(LIMITS.blocks),
  response: z.unknown().optional(),
});

/** One call of the tool: a post, or the withdrawal of one. */
export async function post(inbox: Inbox, args: unknown): Promise<{ id: string; text: string }> {
  const { withdraw, blocks: given, response } = Object(args);
  if (withdraw) {
    if (given?.length > 0 || response) throw refusal("UNREADABLE_POST", "Withdraw in one call, and post in another.");
    return { id: String(withdraw), text: await inbox.withdraw(String(withdraw)) };
  }

  const repository = await inbox.repository();
  const checked = await check(args ?? {}, repository);
  const blocks = await pinAll(repository, checked.blocks);
  const id = await inbox.add({ origin: await originOf(inbox, repository), ...checked, blocks });

  const code = checked.blocks.filter((block) => block.type === "code");
  const notes = await Promise.all(code.map((block) => notesOn(repository, block)));
  const next = checked.response ? " The answer will come as a message; carry on meanwhile." : "";
  return { id, text: [`Posted inbox item ${id}.${next}`, ...notes.flat()].join("\n") };
}

const blockName = (index: number): string => `block ${index + 1} (blocks[${index}])`;

/** No snapshot is saved until every block has passed. */
async function pinAll(repository: Repository, blocks: Post["blocks"]): Promise<Post["blocks"]> {
  const pins = new Map<number, Pinned>();
  for (const [index, block] of blocks.entries()) {
    if (block.type === "code") pins.set(index, await pin(repository, block, blockName(index)));
  }
  const stored = [...blocks];
  for (const [index, pinned] of pins) stored[index] = await withSnapshot(repository, pinned);
  return stored;
}

async function originOf({ session }: Inbox, { top, worktreeId, hasGit, git }: Repository): Promise<Origin> {
  const current = hasGit ? await git(["symbolic-ref", "--quiet", "--short", "HEAD"]) : undefined;
  const branch = current && succeeded(current) ? current.stdout.trim() : undefined;
  return { session: session.id, worktree: top, worktreeId, branch };
}

async function check(args: unknown, repository: Repository): Promise<Post> {
  const post = outline.safeParse(args);
  if (!post.success)
    throw refusal("UNREADABLE_POST", `${faultsOf(post.error)}. Expected {title, blocks[], response?}.`);
  const blocks: Post["blocks"] = [];
  for (const [index, block] of post.data.blocks.entries()) {
    blocks.push(await checkBlock(block, blockName(index), repository));
  }
  const response = responseSchema.optional().safeParse(post.data.response);
  if (response.success) return { title: post.data.title, blocks, response: response.data };
  throw refusal("UNREADABLE_POST", `response: ${faultsOf(response.error)}. Expected ${RESPONSE_SHAPES}.`);
}

async function checkBlock(raw: unknown, name: string, repository: Repository): Promise<Post["blocks"][number]> {
  const { data: block, error } = blockSchema.safeParse(raw);
  const { type, repo, sha } = Object(raw);
  const hasOwnCode = ({ code, path }: z.core.$ZodIssue): boolean =>
    type === "code" && code !== "invalid_type" && path[0] !== "sha";
  const unreadable = error?.issues.filter((issue) => !hasOwnCode(issue)) ?? [];
  if (unreadable.length > 0) {
    const shape = BLOCK_SHAPES.get(type) ?? [...BLOCK_SHAPES.values()].join(" or ");
    const head = unreadable.some(({ path }) => path[0] === "sha") ? ` ${await shaAdvice(repository)}` : "";
    throw refusal("UNREADABLE_POST", `${name}: ${faultsOf({ issues: unreadable })}. Expected ${shape}.${head}`);
  }
  if (block && block.type !== "code") return block;

  if (sha?.length === 64 && !(await usesSha256(repository))) {
    throw refusal("UNREADABLE_POST", `${name}: sha: a commit here has 40 digits. ${await shaAdvice(repository)}`);
  }
  const { names, remotes, problem } = repository;
  if (problem) throw refusal("CODE_REPOSITORY", `${name}: git cannot read this workspace's repository: ${problem}.`);
  if (repo !== undefined && !isOwn(repository, repo)) {
    const right = names.map((each) => `"${each}"`).join(" or ");
    throw refusal("CODE_REPOSITORY", `${name}: repo must be this workspace's own repository: ${right}.`);
  }
  if (!block) throw refusal("CODE_LINES", `${name}: ${LINES_RULE}`);
  // Stored under the name that every worktree knows.
  return remotes.length > 0 || !repo ? block : { ...block, repo: names[0] ?? repo };
}

async function usesSha256({ git }: Repository): Promise<boolean> {
  return (await git(["rev-parse", "--show-object-format"])).stdout.trim() === "sha256";
}

async function shaAdvice(repository: Repository): Promise<string> {
  const leaveOut = "Leave sha out to show the file as it is now.";
  if (!repository.hasGit) return `This folder is not a git repository. ${leaveOut}`;
  const head = await headOf(repository);
  return `${head ? `HEAD is ${head}.` : "This repository has no commit yet."} ${leaveOut}`;
}

async function notesOn(repository: Repository, block: CodeBlock): Promise<string[]> {
  // Without a commit, the user sees the file just as the agent does.
  if (!block.sha) return [];
  const [card, pushed] = await Promise.all([loadCard(repository, block), isPushed(repository, block.sha)]);
  const notes: string[] = [];
  if (card.kind === "code" && !pushed) notes.push(`The commit ${short(block.sha)} is not on any remote branch.`);
  if (card.kind === "notice") notes.push(card.notice);
  else {
    const { same, note } = await driftNote(repository, card);
    if (!same) notes.push(`The user sees the commit's lines, which differ in the working tree. ${note}`);
  }
  return notes.map((note) => `${reference(block)}: ${note}`);
}
