/** Every setting, with its default and its meaning. The JSON Schema for editors is made from this. */
import { count, executable, flag, names, oneOf, percent, type Setting, seconds, textLike } from "./setting.ts";

export const sections = {
  lifecycle: {
    enabled: flag(true, "Check the index when a session starts."),
    autoCreate: flag(false, "Index a workspace that has no index, without asking."),
    syncOnStart: flag(true, "Sync when a session starts and files have changed."),
    syncOnEdit: flag(true, "Sync when an agent run ends and files have changed."),
    syncPercent: percent(10, "The share of the time that automatic syncs may take. At 100, none ever waits."),
    maxFiles: count(50_000, "Larger workspaces are not indexed or parsed unasked."),
  },
  cgc: {
    executable: executable(undefined, "The cgc to run. Default: the one from /cgc setup, else the one on PATH."),
    context: textLike(/^[^-]/, "a context's name", "The named cgc context to use."),
    accelerate: flag(true, "Build a first index with pi-cgc's writer instead of plain `cgc index .`."),
  },
  budgets: {
    versionSeconds: seconds(10, "Time allowed for `cgc --version`."),
    statsSeconds: seconds(30, "Time allowed for `cgc stats`. cgc takes about 12 s to report a held lock."),
    maintenanceSeconds: seconds(3600, "Time allowed for an index, a sync or a rebuild."),
  },
  graph: {
    enabled: flag(true, "Give the model the graph tools."),
    testCommand: textLike(
      /^\P{Cc}+$/u,
      "a command on one line",
      "The command that graph_impact prints for tests. The files replace {files}, or else follow it.",
    ),
    check: oneOf(
      ["notify", "fix", "off"],
      "What to do when an agent run leaves something broken: say so, also have it fixed, or not look.",
    ),
  },
  inbox: { enabled: flag(true, "Give the model the post_to_inbox tool.") },
  trace: {
    enabled: flag(true, "Give the model the trace_request tool, where the workspace has a package.json."),
    node: executable("node", "The Node executable that runs a traced server."),
    allowEnv: names("More environment variables to pass to a traced server."),
  },
};

type ValuesOf<Section> = { [Name in keyof Section]: Section[Name] extends Setting<infer Value> ? Value : never };
export type Config = { [Section in keyof typeof sections]: ValuesOf<(typeof sections)[Section]> };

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

/** Each setting, by its dotted key. */
export const settings: ReadonlyMap<string, Setting> = new Map(
  Object.entries(sections).flatMap(([section, members]) =>
    Object.entries<Setting>(members).map(([name, setting]) => [`${section}.${name}`, setting] as const),
  ),
);
