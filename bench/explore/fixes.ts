/** The bug fixes in a clone's history, as questions with known answers. */
import { DIALECTS } from "../../extensions/code/languages/index.ts";
import { isTestFile } from "../../extensions/code/languages/tests.ts";
import { git } from "../../specs/support/sandbox.ts";

const MAX_CHANGED_FILES = 5;
const MIN_WORDS = 3;
/** `Fixed`, `fix:` or `fix(editor):`. A scope would give the folder away. */
const FIX_PREFIX = /^(?:bug)?fix\w*(?:\([^)]*\))?!?:?\s*/i;
const PULL_REQUEST = /\(#\d+\)/g;
const EXTENSIONS = DIALECTS.flatMap(({ extensions }) => extensions);

export interface Fix {
  subject: string;
  /** The commit before it, which cannot yet hold the words that the fix brought. */
  parent: string;
  /** The source files that it modified, without tests. */
  changed: string[];
}

export function isSource(path: string): boolean {
  return EXTENSIONS.some((extension) => path.endsWith(extension));
}

/** The newest ones, newest first. */
export function fixesIn(repo: string, count: number): Fix[] {
  const fixes: Fix[] = [];
  const log = git(
    repo,
    "log",
    "--no-merges",
    "--min-parents=1",
    "-i",
    "-E",
    "--grep=^(bug)?fix",
    "--format=%H %P %s",
    `-n${count * 20}`,
  );
  for (const line of log.split("\n")) {
    const [commit = "", parent = "", ...words] = line.split(" ");
    const title = words.join(" ");
    const subject = title.replace(FIX_PREFIX, "").replace(PULL_REQUEST, "").trim();
    if (!FIX_PREFIX.test(title) || subject.split(/\s+/).length < MIN_WORDS) continue;

    const modified = git(repo, "diff-tree", "-r", "-z", "--name-only", "--diff-filter=M", parent, commit).split("\0");
    const changed = modified.filter((path) => isSource(path) && !isTestFile(path));
    if (changed.length > 0 && changed.length <= MAX_CHANGED_FILES) fixes.push({ subject, parent, changed });
    if (fixes.length === count) break;
  }
  return fixes;
}
