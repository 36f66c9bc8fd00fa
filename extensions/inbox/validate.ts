/** Checks the arguments of a post. A refusal names the right value or shape, so that the model's next try can succeed. */
import { z } from "zod";
import { MAX_SPAN } from "./labels.ts";
import { blockName, refusal } from "./refusal.ts";
import { type GitRepository, hasName, headOf, usesSha256 } from "./repository.ts";
import { blockSchema, describeIssues, LIMITS, type Post, postSchema, responseSchema } from "./wire.ts";

type PostedBlock = Post["blocks"][number];

const BLOCK_SHAPES = new Map([
  ["markdown", '{type: "markdown", text}'],
  ["link", '{type: "link", url, label?}'],
  ["code", '{type: "code", path, startLine, endLine, repo?, sha?}'],
]);
const RESPONSE_SHAPES = '{type: "choice", options[]}, {type: "text"} or {type: "done"}';
const LINES_RULE =
  `path is from the repository's root, has 1 to ${LIMITS.path} characters and cannot leave it. ` +
  `Lines count from 1, run forward and span at most ${MAX_SPAN}.`;
const SHA_256_DIGITS = 64;

/** A post whose blocks and response have yet to be checked, each with a refusal of its own. */
const outerSchema = postSchema.extend({
  blocks: z.array(z.unknown()).max(LIMITS.blocks),
  response: z.unknown().optional(),
});

export async function validatePost(args: unknown, repository: GitRepository): Promise<Post> {
  const post = outerSchema.safeParse(args);
  if (!post.success) {
    throw refusal("UNREADABLE_POST", `${describeIssues(post.error)}. Expected {title, blocks[], response?}.`);
  }
  const blocks: PostedBlock[] = [];
  for (const [index, block] of post.data.blocks.entries()) {
    blocks.push(await validateBlock(block, blockName(index), repository));
  }
  const response = responseSchema.optional().safeParse(post.data.response);
  if (!response.success) {
    throw refusal("UNREADABLE_POST", `response: ${describeIssues(response.error)}. Expected ${RESPONSE_SHAPES}.`);
  }
  return { title: post.data.title, blocks, response: response.data };
}

/** The first refusal that applies is given: the shape, then the commit, then the repository, then the lines. */
async function validateBlock(raw: unknown, name: string, repository: GitRepository): Promise<PostedBlock> {
  const { data: block, error } = blockSchema.safeParse(raw);
  const { type, repo, sha } = Object(raw);
  const shapeIssues = (error?.issues ?? []).filter((issue) => type !== "code" || isShapeIssue(issue));
  if (shapeIssues.length > 0) {
    const shape = BLOCK_SHAPES.get(type) ?? [...BLOCK_SHAPES.values()].join(" or ");
    const advice = shapeIssues.some(isAboutSha) ? ` ${await shaAdvice(repository)}` : "";
    throw refusal(
      "UNREADABLE_POST",
      `${name}: ${describeIssues({ issues: shapeIssues })}. Expected ${shape}.${advice}`,
    );
  }
  if (block && block.type !== "code") return block;

  if (sha?.length === SHA_256_DIGITS && !(await usesSha256(repository))) {
    throw refusal("UNREADABLE_POST", `${name}: sha: a commit here has 40 digits. ${await shaAdvice(repository)}`);
  }
  const { names, remotes, problem } = repository;
  if (problem) throw refusal("CODE_REPOSITORY", `${name}: git cannot read this workspace's repository: ${problem}.`);
  if (repo !== undefined && !hasName(repository, repo)) {
    const accepted = names.map((each) => `"${each}"`).join(" or ");
    throw refusal("CODE_REPOSITORY", `${name}: repo must be this workspace's own repository: ${accepted}.`);
  }
  if (!block) throw refusal("CODE_LINES", `${name}: ${LINES_RULE}`);

  // A linked worktree's own `local/` name is replaced by the one that every worktree knows.
  const hasLocalName = repo !== undefined && remotes.length === 0;
  return hasLocalName ? { ...block, repo: names[0] ?? repo } : block;
}

/** A code block's other issues are wrong values, which have the refusals `CODE_REPOSITORY` and `CODE_LINES`. */
function isShapeIssue(issue: z.core.$ZodIssue): boolean {
  return issue.code === "invalid_type" || isAboutSha(issue);
}

function isAboutSha({ path }: z.core.$ZodIssue): boolean {
  return path[0] === "sha";
}

async function shaAdvice(repository: GitRepository): Promise<string> {
  const leaveOut = "Leave sha out to show the file as it is now.";
  if (!repository.hasGit) return `This folder is not a git repository. ${leaveOut}`;
  const head = await headOf(repository);
  return head ? `HEAD is ${head}. ${leaveOut}` : `This repository has no commit yet. ${leaveOut}`;
}
