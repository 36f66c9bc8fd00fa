/** What a section of the map is given, and what it gives back. */
import type { View } from "../live/view.ts";

/** The part of the workspace that is asked about. */
export interface Area {
  /** A folder or a file, from the root, which is ".". */
  path: string;
  /** The parsed files in it, sorted. */
  files: string[];
}

export interface WrittenSection<Details = unknown> {
  lines: string[];
  /** They stand in the answer's `details` under the section's name. */
  details: Details;
}

/** `room` is the section's share of the budget, in characters as `characterCount` counts them. */
export type SectionWriter = (view: View, area: Area, room: number) => Promise<WrittenSection>;
