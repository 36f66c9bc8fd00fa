/** Checks a post, stores it, and tells the agent what its reader will not see as the agent does. */
import { z } from "zod";
import { succeeded } from "../process/runner.ts";
import { driftNote, loadCard } from "./card.ts";
import type { Inbox } from "./inbox.ts";
import { MAX_SPAN, oneLine, reference, short } from "./labels.ts";
import { isOwn, type Repository } from "./repository.ts";
import { blockSchema, type CodeBlock, faultsOf, LIMITS, type Post, postSchema, responseSchema } from "./wire.ts";

const BLOCK_SHAPES = new Map([
  ["markdown", '{type: "markdown", text}'],
  ["link", '{type: "link", url, label?}'],
  ["code", '{type: "code", repo, path, startLine, endLine, sha}'],
]);
const RESPONSE_SHAPES = '{type: "choice", options[]}, {type: "text"} or {type: "done"}';
const LINES_RULE =
  `path is from the repository's root, has 1 to ${LIMITS.path} characters and cannot leave it. ` +
  `Lines count from 1, run forward and span at most ${MAX_SPAN}.`;

const outline = postSchema.extend({
  blocks: z.array(z.unknown()).max(LIMITS.blocks),
  response: z.unknown().optional(),
});

export async function post(inbox: Inbox, args: unknown): Promise<{ id: string; text: string }> {
  const repository = await inbox.repository();
  const checked = await check(withoutNulls(args), repository);
  const id = await inbox.store.add(checked);
  inbox.refresh();

  const code = checked.blocks.filter((block) => block.type === "code");
  const notes = await Promise.all(code.map((block) => notesOn(repository, block)));
  const next = checked.response ? " The answer will come as a message; carry on meanwhile." : "";
  return { id, text: [`Posted inbox item ${id}.${next}`, ...notes.flat()].join("\n") };
}

/** Some models send null for each field that they do not use. */
function withoutNulls(args: unknown): unknown {
  return JSON.parse(JSON.stringify(args ?? {}, (_key, value) => value ?? undefined));
}

function refusal(code: "UNREADABLE_POST" | "CODE_REPOSITORY" | "CODE_LINES", reason: string): Error {
  return new Error(`${code}: ${oneLine(reason)} Nothing was posted.`);
}

async function check(args: unknown, repository: Repository): Promise<Post> {
  const post = outline.safeParse(args);
  if (!post.success)
    throw refusal("UNREADABLE_POST", `${faultsOf(post.error)}. Expected {title, blocks[], response?}.`);
  const blocks: Post["blocks"] = [];
  for (const [index, block] of post.data.blocks.entries()) {
    blocks.push(await checkBlock(block, `block ${index + 1} (blocks[${index}])`, repository));
  }
  const response = responseSchema.optional().safeParse(post.data.response);
  if (response.success) return { title: post.data.title, blocks, response: response.data };
  throw refusal("UNREADABLE_POST", `response: ${faultsOf(response.error)}. Expected ${RESPONSE_SHAPES}.`);
}

async function checkBlock(raw: unknown, name: string, repository: Repository): Promise<Post["blocks"][number]> {
  const { data: block, error } = blockSchema.safeParse(raw);
  const { type, repo } = Object(raw);
  const hasOwnCode = ({ code, path }: z.core.$ZodIssue): boolean =>
    type === "code" && code !== "invalid_type" && path[0] !== "sha";
  const unreadable = error?.issues.filter((issue) => !hasOwnCode(issue)) ?? [];
  if (unreadable.length > 0) {
    const shape = BLOCK_SHAPES.get(type) ?? [...BLOCK_SHAPES.values()].join(" or ");
    const head = unreadable.some(({ path }) => path[0] === "sha") ? ` ${await headOf(repository)}` : "";
    throw refusal("UNREADABLE_POST", `${name}: ${faultsOf({ issues: unreadable })}. Expected ${shape}.${head}`);
  }
  if (block && block.type !== "code") return block;

  const { names, remotes, problem } = repository;
  if (problem) throw refusal("CODE_REPOSITORY", `${name}: git cannot read this workspace's repository: ${problem}.`);
  if (!isOwn(repository, repo)) {
    const right = names.map((each) => `"${each}"`).join(" or ");
    throw refusal("CODE_REPOSITORY", `${name}: repo must be this workspace's own repository: ${right}.`);
  }
  if (!block) throw refusal("CODE_LINES", `${name}: ${LINES_RULE}`);
  // Stored under the name that every worktree knows.
  return remotes.length > 0 ? block : { ...block, repo: names[0] ?? repo };
}

async function headOf({ hasGit, git }: Repository): Promise<string> {
  if (!hasGit) return "This folder is not a git repository; quote the lines in a markdown block.";
  const head = await git(["rev-parse", "--verify", "--quiet", "HEAD"]);
  return succeeded(head) ? `HEAD is ${head.stdout.trim()}.` : "This repository has no commit yet.";
}

async function notesOn(repository: Repository, block: CodeBlock): Promise<string[]> {
  const containing = ["for-each-ref", "--count=1", `--contains=${block.sha}`, "refs/remotes"];
  const [card, branches] = await Promise.all([loadCard(repository, block), repository.git(containing)]);
  const notes: string[] = [];
  if (succeeded(branches) && !branches.stdout)
    notes.push(`The commit ${short(block.sha)} is not on any remote branch.`);
  if (card.kind === "notice") notes.push(card.notice);
  else {
    const { same, note } = await driftNote(repository, card);
    if (!same) notes.push(`The user sees the commit's lines, which differ in the working tree. ${note}`);
  }
  return notes.map((note) => `${reference(block)}: ${note}`);
}
