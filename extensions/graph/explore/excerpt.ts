/** The source of a place that matched, in as many lines as there is room for. */
import { plural } from "../../text.ts";
import { characterCount, formatDefinition, numberedLines } from "../layout.ts";
import { displayPath, type View } from "../live/view.ts";
import type { RankedPlace } from "./places.ts";

const MAX_LINES = 40;
const MIN_LINES = 4;
/** Where no definition sets the bounds, this many lines are shown on each side of the match. */
const LINES_AROUND = 5;

/** The source of a place, with a blank line and a title before it. Nothing if only a stub would fit. */
export function excerptOf(view: View, path: string, place: RankedPlace, room: number): string[] {
  const { definition, passage } = place;
  const focus = passage?.line ?? definition?.line ?? 1;
  const first = definition?.startLine ?? Math.max(1, focus - LINES_AROUND);
  const last = definition?.endLine ?? focus + LINES_AROUND;
  const title = definition ? formatDefinition(view, definition) : `${displayPath(view, path)}:${focus}`;

  const length = last - first + 1;
  for (let most = Math.min(length, MAX_LINES); most >= Math.min(length, MIN_LINES); most = Math.floor(most * 0.85)) {
    // It starts at the top, unless the match would then be missing or at the very end.
    const isFocusNearTop = focus < first + most * 0.75;
    const from = isFocusNearTop ? first : Math.min(focus - Math.floor(most / 3), last - most + 1);
    const to = from + most - 1;
    const lines = ["", title];
    if (definition && from > first) lines.push(`  … ${plural(from - first, "earlier line")}, from line ${first}`);
    lines.push(...numberedLines(view, path, from, to));
    if (definition && to < last) lines.push(`  … ${plural(last - to, "more line")}, to line ${last}`);
    if (characterCount(lines) <= room) return lines;
  }
  return [];
}
