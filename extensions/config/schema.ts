/** Every setting, with its default and its meaning. The JSON Schema for editors is made from this. */
import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import { z } from "zod";

const flag = (initial: boolean, description: string) => z.boolean().default(initial).describe(description);
const seconds = (initial: number, description: string) =>
  z.number().positive().max(86_400).default(initial).describe(description);

/** A relative path would resolve in the repository, which must not choose what we execute. */
const executable = z
  .string()
  .min(1)
  .overwrite((path) => path.replace(/^~(?=[/\\])/, () => homedir()))
  .refine((path) => isAbsolute(path) || !/[/\\]/.test(path), "expected an absolute path, or a name on PATH");

export const sections = {
  lifecycle: z.strictObject({
    enabled: flag(true, "Check the index when a session starts."),
    autoCreate: flag(false, "Index a workspace that has no index, without asking."),
    syncOnStart: flag(true, "Sync when a session starts and files have changed."),
    syncOnEdit: flag(true, "Sync when an agent run ends and files have changed."),
    syncPercent: z
      .number()
      .min(1)
      .max(100)
      .default(10)
      .describe("The share of the time that automatic syncs may take. At 100, none ever waits."),
    maxFiles: z.int().positive().default(50_000).describe("Larger workspaces are not indexed or parsed unasked."),
  }),
  cgc: z.strictObject({
    executable: executable
      .optional()
      .describe("The cgc to run. Default: the one from /cgc setup, else the one on PATH."),
    context: z
      .string()
      .trim()
      .regex(/^[^-]/, "expected a context's name")
      .optional()
      .describe("The named cgc context to use."),
    accelerate: flag(true, "Build a first index with pi-cgc's writer instead of plain `cgc index .`."),
  }),
  budgets: z.strictObject({
    versionSeconds: seconds(10, "Time allowed for `cgc --version`."),
    statsSeconds: seconds(30, "Time allowed for `cgc stats`. cgc takes about 12 s to report a held lock."),
    maintenanceSeconds: seconds(3600, "Time allowed for an index, a sync or a rebuild."),
  }),
  graph: z.strictObject({
    enabled: flag(true, "Give the model the five graph tools."),
    testCommand: z
      .string()
      .trim()
      .regex(/^\P{Cc}+$/u, "expected a command on one line")
      .optional()
      .describe("The command that graph_impact prints for tests. The files replace {files}, or else follow it."),
    check: z
      .enum(["notify", "fix", "off"])
      .default("notify")
      .describe("What to do when an agent run leaves something broken: say so, also have it fixed, or not look."),
  }),
  inbox: z.strictObject({ enabled: flag(true, "Give the model the post_to_inbox tool.") }),
  trace: z.strictObject({
    enabled: flag(true, "Give the model the trace_request tool, where the workspace has a package.json."),
    node: executable.default("node").describe("The Node executable that runs a traced server."),
    allowEnv: z.array(z.string().min(1)).default([]).describe("More environment variables to pass to a traced server."),
  }),
};

export const configSchema = z.strictObject(sections);
export type Config = z.output<typeof configSchema>;

/** These choose a program, a database or a secret, so a repository's file may not set them. */
export const USER_ONLY: ReadonlySet<string> = new Set([
  "cgc.executable",
  "cgc.context",
  "trace.node",
  "trace.allowEnv",
]);

/** `lifecycle.autoCreate` is `CGC_LIFECYCLE_AUTO_CREATE`, and `cgc.executable` is `CGC_EXECUTABLE`. */
export function variableFor(key: string): string {
  const words = key.replace(/^cgc\./, "").replace(/\.|(?=[A-Z])/g, "_");
  return `CGC_${words.toUpperCase()}`;
}

/** Each setting's schema, by its dotted key. */
export const settings: ReadonlyMap<string, z.ZodType> = new Map(
  Object.entries(sections).flatMap(([section, { shape }]) =>
    Object.entries<z.ZodType>(shape).map(([name, schema]) => [`${section}.${name}`, schema] as const),
  ),
);
