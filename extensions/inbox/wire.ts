/** The wire format: a post, and each file in an inbox's folder. An item points at code and never holds it. */
import { posix, win32 } from "node:path";
import { z } from "zod";
import { MAX_SPAN } from "./labels.ts";

export const WIRE_VERSION = 2;
export const LIMITS = { label: 200, blocks: 20, text: 20_000, url: 2048, options: 20, repo: 140, path: 1024 };

const label = z.string().trim().min(1).max(LIMITS.label);
const lineNumber = z.int().min(1);

function staysInside(path: string): boolean {
  const goesUp = path.split(/[/\\]/).includes("..");
  return !goesUp && !win32.isAbsolute(path) && !path.includes("\0");
}

const commit = z
  .string()
  .regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/, "expected a whole commit, exactly 40 lowercase hex digits (64 with SHA-256)");

const postedCode = z
  .object({
    type: z.literal("code"),
    repo: z
      .string()
      .max(LIMITS.repo)
      .regex(/^[^/]+\/[^/]+$/)
      .optional(),
    path: z.string().min(1).max(LIMITS.path).overwrite(posix.normalize).refine(staysInside),
    startLine: lineNumber,
    endLine: lineNumber,
    /** A commit of the user's repository. A stored block has none if its file was uncommitted. */
    sha: commit.optional(),
  })
  .refine(({ startLine, endLine }) => startLine <= endLine && endLine - startLine < MAX_SPAN, { path: ["endLine"] });

const storedCode = postedCode
  .safeExtend({
    /** The commit in the inbox's own store that has a copy of the file. */
    snapshot: commit.optional(),
    /** HEAD when an uncommitted file was posted, from which a rename is followed. */
    base: commit.optional(),
  })
  .refine(({ sha, snapshot }) => sha ?? snapshot, { path: ["sha"], error: "expected a commit or a snapshot" });

const markdown = z.object({ type: z.literal("markdown"), text: z.string().max(LIMITS.text) });
const link = z.object({
  type: z.literal("link"),
  url: z.url({ protocol: /^https?$/, error: "expected an http or https URL" }).max(LIMITS.url),
  label: z.string().max(LIMITS.label).optional(),
});

export const blockSchema = z.discriminatedUnion("type", [markdown, link, postedCode]);
const storedBlock = z.discriminatedUnion("type", [markdown, link, storedCode]);

export const responseSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("choice"), options: z.array(label).min(1).max(LIMITS.options) }),
  z.object({ type: z.literal("text") }),
  z.object({ type: z.literal("done") }),
]);

export const postSchema = z.object({
  title: label,
  blocks: z.array(blockSchema).max(LIMITS.blocks),
  response: responseSchema.optional(),
});

/** Accepts a type that only a newer pi-cgc knows. A known type with the wrong fields is damage, and is not accepted. */
function unknownType(known: typeof storedBlock | typeof responseSchema) {
  const names = known.options.map(({ shape }) => shape.type.value).join("|");
  return z
    .looseObject({ type: z.string().regex(new RegExp(`^(?!(${names})$)`)) })
    .transform((raw) => ({ type: "unknown" as const, raw }));
}

/** Version 2 only adds to version 1, so one schema reads both. */
const version = z.literal([1, WIRE_VERSION]);
const processIdentity = z.object({ pid: z.int().min(1), birth: z.string().nullable() });

const origin = z.object({
  session: z.string(),
  worktree: z.string(),
  worktreeId: z.string(),
  branch: z.string().optional(),
});

export const itemSchema = z.object({
  version,
  postedAt: z.iso.datetime({ offset: true }),
  /** Who asked. Version 1 does not say. */
  origin: origin.optional(),
  title: label,
  blocks: z.array(z.union([storedBlock, unknownType(storedBlock)])).max(LIMITS.blocks),
  response: z.union([responseSchema, unknownType(responseSchema)]).optional(),
});

export const answerSchema = z.object({
  version,
  answeredAt: z.iso.datetime({ offset: true }),
  /** Null if the item was dismissed or withdrawn. The agent is then told nothing. */
  text: z.string().nullable(),
  /** It was the agent that closed the item. */
  withdrawn: z.literal(true).optional(),
  /** The Pi in which it was given, if it is for that Pi's agent. While that one runs, only the asker may take it. */
  givenIn: processIdentity.optional(),
});

export const draftSchema = z.object({ version, text: z.string() });

export const openSessionSchema = z.object({
  version,
  session: z.string(),
  pi: processIdentity,
  /** The items that its conversation had posted before it started. A fork gets their answers. */
  inherited: z.array(z.string()).optional(),
});

export const ownerSchema = z.object({ version, path: z.string(), fingerprints: z.array(z.string()) });

export type Post = z.output<typeof postSchema>;
export type Origin = z.output<typeof origin>;
export type NewItem = Omit<Post, "blocks"> & { origin: Origin; blocks: z.output<typeof storedBlock>[] };
export type CodeBlock = z.output<typeof storedCode>;
type StoredAnswer = z.output<typeof answerSchema>;
export type NewAnswer = Omit<StoredAnswer, "version" | "answeredAt">;
export type OpenSession = z.output<typeof openSessionSchema>;
export type InboxOwner = z.output<typeof ownerSchema>;
export type Item = z.output<typeof itemSchema> & { id: string; answer?: StoredAnswer; sent: boolean };
export type ItemBlock = Item["blocks"][number];

/** Reads one stored file. `problem` completes a sentence that begins with the file's name. */
export function parseStored<T>(
  schema: z.ZodType<T>,
  bytes: Uint8Array,
): { value: T } | { problem: string; isNewer?: true } {
  let json: { version?: unknown } | null;
  try {
    json = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    return { problem: "is damaged: it is not JSON in UTF-8" };
  }
  if (typeof json?.version === "number" && json.version > WIRE_VERSION) {
    return { problem: `has version ${json.version}, which a newer pi-cgc wrote`, isNewer: true };
  }
  const parsed = schema.safeParse(json);
  return parsed.success ? { value: parsed.data } : { problem: `is damaged: ${describeIssues(parsed.error)}` };
}

export function describeIssues({ issues }: Pick<z.ZodError, "issues">): string {
  return issues
    .flatMap(withinUnion)
    .slice(0, 3)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message))
    .join("; ");
}

/** A union says only "Invalid input". The cause is in its first branch, the one for known types. */
function withinUnion(issue: z.core.$ZodIssue): z.core.$ZodIssue[] {
  const causes = issue.code === "invalid_union" ? issue.errors[0] : undefined;
  return causes?.map((cause) => ({ ...cause, path: [...issue.path, ...cause.path] })) ?? [issue];
}
