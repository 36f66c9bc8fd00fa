import type { Notify, Path } from "./path.ts";

/** It has no runner, so it cannot retry, kill or remove a lock. */
export function busyPath({ notify }: { notify: Notify }): Path<"busy"> {
  return () =>
    notify(
      "busy",
      "Another cgc process, such as `cgc watch` or `cgc mcp start`, holds the database, so the index was left as it is. " +
        "Let that process finish or stop it, then run /cgc sync.",
    );
}
