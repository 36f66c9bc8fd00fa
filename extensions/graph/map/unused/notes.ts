/** What the list of unused code says of its own limits. */
import { posix } from "node:path";
import { TOO_LARGE } from "../../../code/read/job.ts";
import { isWithin } from "../../../code/testing/project.ts";
import { readCgcignore } from "../../../workspace/visible/ignore-files.ts";
import { inline } from "../../layout.ts";
import { hasCodeExtension, holdsNoCalls } from "../../live/file-types.ts";
import { displayPath, type View } from "../../live/view.ts";
import type { Area } from "../section.ts";
import type { Cluster } from "./clusters.ts";
import { isProduct } from "./source.ts";
import type { UnusedDetails } from "./unused.ts";

const MAX_NAMED = 3;
const STAR = "* The name occurs elsewhere, and means something else there.";
const LEFT_OUT =
  "Left out: entry points, tests, generated code, fields, overrides, and what a decorator or a convention registers.";

/** The most needed first. */
export function notesOf(view: View, area: Area, details: UnusedDetails): string[] {
  const { items, notJudged, libraries, setApart } = details;
  const lists: [opening: string, entries: string[]][] = [
    ["Not searched for uses", items.length > 0 ? unsearchedIn(view) : []],
    ["Taken for a library, so its public names are left out", libraries],
    ["Not listed, since so many unnamed together suggest a convention", setApart.map((each) => clusterOf(view, each))],
    ["Not fully parsed, so not fully judged", notJudged.map((path) => displayPath(view, path))],
    ["Not judged, since they have no parser", unparsedWorthNaming(view, area, details)],
  ];
  const notes = lists
    .filter(([, entries]) => entries.length > 0)
    .map(([opening, entries]) => `${opening}: ${inline(entries, MAX_NAMED)}.`);
  const hasStar = items.some(({ evidence }) => evidence === "unlinked");
  return [...(hasStar ? [STAR] : []), ...notes, LEFT_OUT];
}

/** Code that was not read is named by every answer. A setting or a hidden file may hold a use too. */
function unsearchedIn(view: View): string[] {
  const hidesFiles = (path: string): boolean =>
    posix.basename(path) === ".cgcignore" && readCgcignore(`${view.root}/${path}`).some((line) => /^[^#\s]/.test(line));
  const hidden = [...view.files.keys()].filter(hidesFiles).map((path) => `what ${displayPath(view, path)} hides`);
  const tooLarge = [...view.unread].filter(([path, why]) => why === TOO_LARGE && holdsNoCalls(path));
  return [...hidden, ...tooLarge.map(([path]) => `${displayPath(view, path)} (too large)`)];
}

/** Counts by extension, where they could explain an empty list or are most of the code. */
function unparsedWorthNaming(view: View, area: Area, { items }: UnusedDetails): string[] {
  const unparsed = [...view.files.keys()].filter(
    (path) => isWithin(area.path, path) && !view.facts.has(path) && hasCodeExtension(path) && isProduct(view, path),
  );
  if (items.length > 0 && unparsed.length < area.files.length) return [];
  const byExtension = [...Map.groupBy(unparsed, (path) => posix.extname(path))];
  return byExtension
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([extension, paths]) => `*${extension} (${paths.length})`);
}

function clusterOf(view: View, { path, type, count }: Cluster): string {
  return type
    ? `${count} methods of ${type} in ${displayPath(view, path)}`
    : `${count} files in ${displayPath(view, path)}/`;
}
