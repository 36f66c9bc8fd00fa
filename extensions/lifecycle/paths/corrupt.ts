import type { Notify, Path } from "./path.ts";

interface Abilities {
  notify: Notify;
  /** Opens the dialog. Only its confirmation changes anything. */
  offerRebuild(cause: string): void | Promise<void>;
}

export function corruptPath({ notify, offerRebuild }: Abilities): Path<"corrupt"> {
  return ({ cause, detail }) => {
    if (cause === "inconclusive") {
      const message = `The check of the cgc index was inconclusive: ${detail}. Nothing was changed. Run /cgc doctor, or /cgc sync to check again.`;
      return notify(cause, message);
    }
    notify(cause, `cgc's database is damaged: ${detail}. Nothing was changed. To repair it, run /cgc rebuild.`);
    return offerRebuild(cause);
  };
}
