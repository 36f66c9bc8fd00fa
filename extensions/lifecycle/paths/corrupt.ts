import type { Notify, Path } from "./path.ts";

interface CorruptPathOptions {
  notify: Notify;
  /** Opens the dialog. Only its confirmation changes anything. */
  offerRebuild(cause: string): void | Promise<void>;
}

export function corruptPath({ notify, offerRebuild }: CorruptPathOptions): Path<"corrupt"> {
  return ({ cause, detail }) => {
    if (cause === "inconclusive") {
      const message = `Run /cgc doctor. The check of the cgc index was inconclusive: ${detail}. Nothing was changed, and /cgc sync checks again.`;
      return notify(cause, message);
    }
    notify(cause, `Run /cgc rebuild. cgc's database is damaged: ${detail}. Nothing was changed.`);
    return offerRebuild(cause);
  };
}
