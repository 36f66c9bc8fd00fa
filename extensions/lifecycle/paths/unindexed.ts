import type { Path, Remind } from "./path.ts";

interface Abilities {
  root: string;
  autoCreate: boolean;
  remind: Remind;
  hazard(): Promise<string | undefined>;
  create(): Promise<void>;
}

/** Creating an index needs consent, and some folders need more than a standing one. */
export function unindexedPath({ root, autoCreate, remind, hazard, create }: Abilities): Path<"unindexed"> {
  return async () => {
    if (!autoCreate) {
      return remind(
        "unindexed",
        `cgc has no index of ${root}. Of the graph tools, only graph_query needs one. ` +
          'To create indexes unasked, set "lifecycle.autoCreate" to true in .pi/cgc.json ' +
          "or ~/.pi/agent/cgc.json, or set CGC_LIFECYCLE_AUTO_CREATE=1. " +
          "To create this one now, run `cgc index .` in a shell, or /cgc index.",
      );
    }
    const reason = await hazard();
    if (!reason) return create();
    return remind(
      `unindexed: ${reason}`,
      `${root} was not indexed automatically, because ${reason}. Start Pi in a project's own folder, or run /cgc index.`,
    );
  };
}
