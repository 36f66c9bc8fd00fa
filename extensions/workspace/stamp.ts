/** Tells from a file's metadata alone that it has not changed. */
import { type Stats, statSync } from "node:fs";

/** Undefined for what has vanished, cannot be reached, or is a loop of links. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/**
 * A stamp proves, without a read, that a file or folder has not changed. Take it before reading. A second write
 * within one tick of the file system's clock leaves the times as they were, so anything that recent has no stamp.
 */
export function stampOf({ size, mtimeMs, ctimeMs, ino }: Stats): string | undefined {
  const tickMs = ctimeMs % 1000 === 0 ? 2000 : 50;
  return Date.now() - ctimeMs > tickMs ? `${size} ${mtimeMs} ${ctimeMs} ${ino}` : undefined;
}
