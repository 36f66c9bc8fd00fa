/** What a post and a stored item look like. An item points at code and never holds it. */
import { posix, win32 } from "node:path";
import { z } from "zod";
import { MAX_SPAN } from "./labels.ts";

export const WIRE_VERSION = 1;
export const LIMITS = { label: 200, blocks: 20, text: 20_000, url: 2048, options: 20, repo: 140, path: 1024 };

const label = z.string().trim().min(1).max(LIMITS.label);
const lineNumber = z.int().min(1);

const staysInside = (path: string): boolean => !win32.isAbsolute(path) && !/(^|[/\\])\.\.([/\\]|$)|\0/.test(path);

const codeBlock = z
  .object({
    type: z.literal("code"),
    repo: z
      .string()
      .max(LIMITS.repo)
      .regex(/^[^/]+\/[^/]+$/),
    path: z.string().min(1).max(LIMITS.path).overwrite(posix.normalize).refine(staysInside),
    startLine: lineNumber,
    endLine: lineNumber,
    sha: z.string().regex(/^[0-9a-f]{40}$/, "expected a whole commit, exactly 40 lowercase hex digits"),
  })
  .refine(({ startLine, endLine }) => startLine <= endLine && endLine - startLine < MAX_SPAN, { path: ["endLine"] });

export const blockSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("markdown"), text: z.string().max(LIMITS.text) }),
  z.object({
    type: z.literal("link"),
    url: z.url({ protocol: /^https?$/, error: "expected an http or https URL" }).max(LIMITS.url),
    label: z.string().max(LIMITS.label).optional(),
  }),
  codeBlock,
]);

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

/** A part that a newer pi-cgc wrote. One of a known type with the wrong fields is damage instead. */
function newerThan(known: typeof blockSchema | typeof responseSchema) {
  const names = known.options.map(({ shape }) => shape.type.value).join("|");
  return z
    .looseObject({ type: z.string().regex(new RegExp(`^(?!(${names})$)`)) })
    .transform((raw) => ({ type: "unknown" as const, raw }));
}

export const itemSchema = z.object({
  version: z.literal(WIRE_VERSION),
  postedAt: z.iso.datetime({ offset: true }),
  title: label,
  blocks: z.array(z.union([blockSchema, newerThan(blockSchema)])).max(LIMITS.blocks),
  response: z.union([responseSchema, newerThan(responseSchema)]).optional(),
});

export const answerSchema = z.object({
  version: z.literal(WIRE_VERSION),
  answeredAt: z.iso.datetime({ offset: true }),
  /** Null: the item was dismissed, and the agent is told nothing. */
  text: z.string().nullable(),
  /** The Pi in which it was given. While that one runs, no other takes the answer. */
  givenIn: z.object({ pid: z.int().min(1), birth: z.string().nullable() }).optional(),
});

export type Post = z.output<typeof postSchema>;
export type CodeBlock = z.output<typeof codeBlock>;
export type Answer = z.output<typeof answerSchema>;
export type Item = z.output<typeof itemSchema> & { id: string; answer?: Answer };
export type Block = Item["blocks"][number];

/** Reads one stored file. `problem` completes a sentence that begins with the file's name. */
export function parseStored<T>(schema: z.ZodType<T>, bytes: Uint8Array): { value: T } | { problem: string } {
  let json: { version?: unknown } | null;
  try {
    json = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    return { problem: "is damaged: it is not JSON in UTF-8" };
  }
  if (typeof json?.version === "number" && json.version > WIRE_VERSION) {
    return { problem: `has version ${json.version}. Open this in a newer pi-cgc` };
  }
  const parsed = schema.safeParse(json);
  return parsed.success ? { value: parsed.data } : { problem: `is damaged: ${faultsOf(parsed.error)}` };
}

export function faultsOf({ issues }: Pick<z.ZodError, "issues">): string {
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
