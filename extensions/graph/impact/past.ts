/** The workspace as a past commit has it, with nothing checked out. What has not changed since is shared with the present. */
import { join, posix } from "node:path";
import { createGraph, isManifest } from "../../code/link/graph.ts";
import type { FileFacts } from "../../code/read/facts.ts";
import { MAX_FILE_BYTES, TOO_LARGE } from "../../code/read/job.ts";
import { waitFor } from "../../waiting.ts";
import { contentKindOf, shebangOf } from "../../workspace/content.ts";
import { Pace } from "../../workspace/pace.ts";
import { pathWithin } from "../../workspace/paths.ts";
import { digest } from "../../workspace/state.ts";
import { isListed, isSecretSource, MAY_HOLD_SECRETS } from "../live/file-types.ts";
import { type FileSet, isMinified, problemWith } from "../live/files.ts";
import { Generated } from "../live/generated.ts";
import { Texts } from "../live/texts.ts";
import type { View } from "../live/view.ts";
import { WorkBudget } from "../live/work-budget.ts";
import { openTree, resolveCommit } from "./diff.ts";
import type { WorkingTree } from "./working-tree.ts";

interface PastFiles {
  fileSet: FileSet;
  /** The content of each file that is not on disk as the commit has it. */
  differing: Map<string, Buffer>;
}

export async function viewAt(view: View, revision: string): Promise<View> {
  const { root, parser, signal } = view;
  const tree = await openTree(view);
  const { fileSet, differing } = await filesAt(view, tree, await resolveCommit(tree, revision));
  const isSource = (path: string): boolean => parser.languageOf(path) !== undefined && !isMinified(fileSet, path);
  const sources = new Map([...differing].filter(([path]) => isSource(path)));
  const parsed = await waitFor(parser.factsOf(sources), view.deadline - Date.now(), signal);

  const whole = createGraph(root, differing);
  const facts = new Map<string, FileFacts>();
  const pending = new Map<string, string>();
  const pace = new Pace(signal);
  for (const [path, hash] of fileSet.files) {
    if (pace.due()) await pace.rest();
    if (isManifest(path)) whole.setManifest(path, true);
    const known = differing.has(path) ? parsed?.get(path) : view.facts.get(path);
    if (known) {
      facts.set(path, known);
      whole.set(path, known);
    } else if (isSource(path)) pending.set(path, hash);
  }
  const texts = new Texts(root, differing);
  texts.follow(fileSet.files);
  const graph = whole.until(signal);
  return { ...view, ...fileSet, facts, pending, texts, graph, workBudget: new WorkBudget(graph.meter()) };
}

async function filesAt(view: View, tree: WorkingTree, commit: string): Promise<PastFiles> {
  const { root, isHidden } = view;
  const [entries, changed] = await Promise.all([tree.entries(commit), tree.pathsDifferingFrom(commit)]);
  const files = new Map<string, string>();
  const unread = new Map<string, string>();
  const contents = new Map(view.contents);
  const wanted = new Map<string, string>();
  const pace = new Pace(view.signal);
  for (const entry of entries) {
    if (pace.due()) await pace.rest();
    const path = pathWithin(root, join(tree.top, entry.path)) ?? entry.path;
    const name = posix.basename(path);
    if (!isListed(name) || isHidden(path)) continue;
    const hash = changed.has(entry.path) ? undefined : view.files.get(path);
    if (entry.isSubmodule) unread.set(`${path}/`, "it is a submodule, which is not read at a past commit");
    else if (isSecretSource(name)) unread.set(path, MAY_HOLD_SECRETS);
    else if (hash) files.set(path, hash);
    else wanted.set(path, entry.object);
  }

  const blobs = await tree.blobs(commit, [...new Set(wanted.values())], MAX_FILE_BYTES);
  const differing = new Map<string, Buffer>();
  for (const [path, object] of wanted) {
    if (pace.due()) await pace.rest();
    const bytes = blobs.get(object) ?? "missing";
    if (typeof bytes === "string") {
      unread.set(path, bytes === "missing" ? "this clone lacks it" : TOO_LARGE);
      continue;
    }
    const content = { hash: digest(bytes), form: contentKindOf(bytes), shebang: shebangOf(bytes) };
    const problem = problemWith(content);
    contents.set(path, content);
    if (problem) {
      unread.set(path, problem);
    } else {
      files.set(path, content.hash);
      differing.set(path, bytes);
    }
  }
  return { fileSet: { files, contents, unread, isHidden, generated: new Generated(root, contents) }, differing };
}
