import type { Notify, Path } from "./path.ts";

/** This path has no runner, so it cannot retry, kill or remove a lock. */
export function busyPath({ notify }: { notify: Notify }): Path<"busy"> {
  return () =>
    notify(
      "busy",
      "Run /cgc sync once the other cgc process has finished, or stop it first. " +
        "Another cgc process, such as a watcher or an MCP server, holds the database, so the index was left as it is.",
    );
}
