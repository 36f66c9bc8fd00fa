/** What has been broken since a snapshot, in words for the user and for the model. */
import { isParsed } from "../../code/read/facts.ts";
import { clip, plural } from "../../text.ts";
import { findBreakage } from "../broken/broken.ts";
import { type Comparison, compareEdits, isHarmless } from "../broken/comparison.ts";
import { editsIn } from "../broken/edits.ts";
import { breakLines } from "../broken/rows.ts";
import { DEFAULTS } from "../declarations.ts";
import { answerText, formatLocation, inline, MAX_GUESSES } from "../layout.ts";
import { caveatsOf } from "../live/gaps.ts";
import { changedBetween, factsIn, type Snapshot } from "../live/snapshot.ts";
import { displayPath, type View } from "../live/view.ts";
import type { GraphService } from "../service.ts";
import type { LastValidVersions } from "./last-valid-versions.ts";

const MAX_CAUSE = 100;
const MAX_GAPS = 3;

export interface Report {
  /** One sentence. */
  summary: string;
  list: string;
}

/** Undefined if nothing was found. Throws if nothing was found and something could not be checked. */
export async function reportSince(
  service: GraphService,
  start: Snapshot,
  lastValid: LastValidVersions,
  signal: AbortSignal,
) {
  const { isWarm } = await service.live();
  if (!isWarm && (await isHarmlessSince(service, start, lastValid, signal))) return undefined;
  return service.readWhole((view) => reportOn(view, start, lastValid));
}

/** Parses only what has changed, which spares loading the graph after most runs. */
async function isHarmlessSince(
  service: GraphService,
  start: Snapshot,
  lastValid: LastValidVersions,
  signal: AbortSignal,
): Promise<boolean> {
  const now = await service.snapshot();
  const { parser } = await service.live();
  const paths = changedBetween(start.files, now.files);
  const older = await factsIn(start, paths, parser);
  const newer = await factsIn(now, paths, parser);
  const edits = new Map(paths.map((path) => [path, { before: older.get(path), after: newer.get(path) }]));
  const comparison = await compareEdits(lastValid.applyTo(edits), signal);
  return isHarmless(comparison) && uncompared(comparison).length === 0;
}

async function reportOn(view: View, start: Snapshot, lastValid: LastValidVersions): Promise<Report | undefined> {
  if (view.root !== start.root) throw new Error("the folder that is read changed during the run");
  const older = await factsIn(start, changedBetween(start.files, view.files), view.parser);
  const comparison = await compareEdits(lastValid.applyTo(editsIn(view, older)), view.signal);
  const { broken, doubtful, unfollowed } = await findBreakage(view, comparison);
  const gaps = [
    ...uncompared(comparison).map(([path, why]) => `${displayPath(view, path)} was left out, as ${why}`),
    ...unfollowed.map((name) => `${name} has too many uses`),
  ];
  const [first] = broken;
  if (!first && gaps.length > 0) throw new Error(inline(gaps, MAX_GAPS));
  if (!first) return undefined;

  const causes = [...new Set(broken.map(({ cause }) => clip(cause, MAX_CAUSE)))];
  const files = new Set(broken.map(({ path }) => path));
  const where = broken.length === 1 ? `at ${formatLocation(view, first)}` : `in ${plural(files.size, "file")}`;
  const list = answerText([
    ...breakLines(view, "Broken", broken, DEFAULTS.limit),
    ...breakLines(view, "May be broken", doubtful, MAX_GUESSES),
    ...(gaps.length > 0 ? [`Not all was checked: ${inline(gaps, MAX_GAPS)}`] : []),
    ...caveatsOf(view),
  ]);
  return { summary: `This run left ${plural(broken.length, "line")} broken ${where}: ${inline(causes, 2)}.`, list };
}

/** The files that are parsed now, and yet could not be compared. */
function uncompared({ skipped, edits }: Comparison): [path: string, why: string][] {
  return [...skipped].filter(([path]) => {
    const facts = edits.get(path)?.after;
    return isParsed(facts);
  });
}
