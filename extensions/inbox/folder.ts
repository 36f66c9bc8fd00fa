/** Finds a repository's inbox folder, also after the repository has moved. Nothing is written into the repository. */
import { existsSync, readFileSync } from "node:fs";
import { readdir, rename } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { gitFoldersOf } from "../workspace/git.ts";
import { statOf } from "../workspace/stamp.ts";
import { digest, folderNameFor, readState, writeState } from "../workspace/state.ts";

/** Not `.json`, which would make it an item. */
const OWNER_FILE = "owner";
const ownerSchema = z.object({ version: z.literal(1), home: z.string(), marks: z.array(z.string()) });

export async function findFolder(inboxes: string, home: string): Promise<string> {
  const folder = join(inboxes, folderNameFor(home));
  if (existsSync(folder)) return folder;
  const marks = marksOf(home);
  for (const name of await readdir(inboxes).catch(() => [])) {
    const owner = await readState(join(inboxes, name, OWNER_FILE), ownerSchema);
    const shared = owner?.marks.filter((mark) => marks.includes(mark)) ?? [];
    if (!owner || shared.length === 0) continue;
    const isCopy = marksOf(owner.home).some((mark) => shared.includes(mark));
    if (isCopy) continue;
    await rename(join(inboxes, name), folder).catch((error) => {
      if (!existsSync(folder)) throw error; // Otherwise another session got there first.
    });
    break;
  }
  return folder;
}

/** Notes whose inbox this is. A folder that cannot be written can still be read, so a failure is let pass. */
export async function recordOwner(folder: string, home: string): Promise<void> {
  if (!existsSync(folder)) return;
  const file = join(folder, OWNER_FILE);
  const owner = { version: 1, home, marks: marksOf(home) };
  if (!isDeepStrictEqual(await readState(file, ownerSchema), owner)) await writeState(file, owner).catch(() => {});
}

/** What a move keeps and another repository lacks. The first holds on one disk, the second also across disks. */
function marksOf(home: string): string[] {
  return [inodeMark(home), creationMark(gitFoldersOf(home).common)].filter((mark) => mark !== undefined);
}

function inodeMark(home: string): string | undefined {
  const stat = statOf(home);
  // Without a birth time, a new folder that reuses the inode would pass for the old one.
  return stat?.birthtimeMs ? `inode ${stat.ino} ${stat.birthtimeMs}` : undefined;
}

/** The reflog's first entry is the same in repositories that a script made within a second, so a file's time is added. */
function creationMark(gitFolder: string): string | undefined {
  const reflog = join(gitFolder, "logs", "HEAD");
  const writtenAtInit = statOf(join(gitFolder, "description"));
  if (!writtenAtInit || !statOf(reflog)?.isFile()) return undefined;
  const [firstEntry = ""] = readFileSync(reflog, "utf8").split("\n");
  return `created ${Math.floor(writtenAtInit.mtimeMs)} ${digest(firstEntry)}`;
}
