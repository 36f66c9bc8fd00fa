import type { Path, Remind } from "./path.ts";

interface UnindexedPathOptions {
  root: string;
  /** What runs cgc in the user's shell. */
  cgc: string;
  autoCreate: boolean;
  remind: Remind;
  hazard(): Promise<string | undefined>;
  create(): Promise<void>;
}

/** Creating an index needs consent. `autoCreate` gives it in advance, except for a folder that looks like a mistake. */
export function unindexedPath({
  root,
  cgc,
  autoCreate,
  remind,
  hazard,
  create,
}: UnindexedPathOptions): Path<"unindexed"> {
  return async () => {
    if (!autoCreate) {
      return remind(
        "unindexed",
        `Run /cgc index to index ${root}. Of the graph tools, only graph_query needs that. ` +
          `In a shell, \`${cgc} index .\` does the same. To have it done unasked, set "lifecycle.autoCreate" to true ` +
          "in .pi/cgc.json or ~/.pi/agent/cgc.json, or set CGC_LIFECYCLE_AUTO_CREATE=1.",
      );
    }
    const reason = await hazard();
    if (!reason) return create();
    return remind(
      `unindexed: ${reason}`,
      `Start Pi in a project's own folder, or run /cgc index. ${root} was not indexed automatically, because ${reason}.`,
    );
  };
}
