import type { Path } from "./path.ts";

/** No notice and no command. */
export function cleanPath(): Path<"clean"> {
  return () => {};
}
