import type { Path } from "./path.ts";

/** A clean index needs no notice and no command. */
export function cleanPath(): Path<"clean"> {
  return () => {};
}
