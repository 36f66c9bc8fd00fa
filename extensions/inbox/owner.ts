/** The `owner` file, which says which repository an inbox folder is for and how to recognise it after a move. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { gitFoldersOf } from "../workspace/git.ts";
import { statOf } from "../workspace/stamp.ts";
import { digest, writeState } from "../workspace/state.ts";
import { readIfValid } from "./files.ts";
import { type InboxOwner, ownerSchema, WIRE_VERSION } from "./wire.ts";

/** The name must not end in `.json`, which would make it an item. */
const OWNER_FILE = "owner";

export function readOwner(folder: string): InboxOwner | undefined {
  return readIfValid(join(folder, OWNER_FILE), ownerSchema);
}

/** A failure is ignored, because the items in a folder that cannot be written can still be read. */
export async function recordOwner(folder: string, path: string): Promise<void> {
  if (!existsSync(folder)) return;
  const owner = { version: WIRE_VERSION, path, fingerprints: fingerprintsOf(path) };
  if (isDeepStrictEqual(readOwner(folder), owner)) return;
  await writeState(join(folder, OWNER_FILE), owner).catch(() => {});
}

/** False for a copy, for as long as the original is still in its place. */
export function hasMovedTo(owner: InboxOwner, path: string): boolean {
  const matching = fingerprintsOf(path).filter((each) => owner.fingerprints.includes(each));
  if (matching.length === 0) return false;
  const isStillAtOldPath = fingerprintsOf(owner.path).some((each) => matching.includes(each));
  return !isStillAtOldPath;
}

/** When `git init` or `git clone` made the repository. Both write a `description`, which is rarely touched again. */
export function creationTimeMs(path: string): number | undefined {
  return statOf(join(gitFoldersOf(path).common, "description"))?.mtimeMs;
}

/** Values that a move keeps and that another repository does not share. */
function fingerprintsOf(path: string): string[] {
  return [inodeFingerprint(path), creationFingerprint(path)].filter((each) => each !== undefined);
}

/** This one survives a move within one disk. */
function inodeFingerprint(path: string): string | undefined {
  const stat = statOf(path);
  // Without a birth time, a new folder that reuses the inode would pass for the old one.
  return stat?.birthtimeMs ? `inode ${stat.ino} ${stat.birthtimeMs}` : undefined;
}

/**
 * This one also survives a move to another disk. The reflog's first entry alone would not do, since it is the same in
 * repositories that a script made within one second.
 */
function creationFingerprint(path: string): string | undefined {
  const reflog = join(gitFoldersOf(path).common, "logs", "HEAD");
  const createdMs = creationTimeMs(path);
  if (createdMs === undefined || !statOf(reflog)?.isFile()) return undefined;
  const [firstEntry = ""] = readFileSync(reflog, "utf8").split("\n");
  return `created ${Math.floor(createdMs)} ${digest(firstEntry)}`;
}
