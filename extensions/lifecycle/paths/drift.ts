import type { Notify, Path } from "./path.ts";

interface DriftPathOptions {
  /** Undefined when the configuration forbids a sync at this moment. */
  sync: (() => Promise<void>) | undefined;
  notify: Notify;
}

export function driftPath({ sync, notify }: DriftPathOptions): Path<"drift"> {
  return ({ detail }) => (sync ? sync() : notify("drift", `Run /cgc sync. The cgc index is out of date: ${detail}.`));
}
