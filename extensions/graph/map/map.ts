/** `graph_map`: the sections that were asked for, which share one budget. */

import { lazy } from "../../lazy.ts";
import { clip } from "../../text.ts";
import { DEFAULTS, type MapSection, type Requests } from "../declarations.ts";
import { CHARACTERS_PER_TOKEN, characterCount, escaped, type ToolAnswer } from "../layout.ts";
import { caveatsOf } from "../live/gaps.ts";
import { unreadLines } from "../live/unread.ts";
import type { View } from "../live/view.ts";
import { areaAt } from "./area.ts";
import type { SectionWriter } from "./section.ts";

const CUT = "… cut here. Raise the budget.";

const WRITERS: Record<MapSection | "overview", () => Promise<SectionWriter>> = {
  overview: async () => (await lazy(() => import("./overview/overview.ts"))).writeOverview,
  cycles: async () => (await lazy(() => import("./cycles/cycles.ts"))).writeCycles,
  routes: async () => (await lazy(() => import("./routes.ts"))).writeRoutes,
  unused: async () => (await lazy(() => import("./unused/unused.ts"))).writeUnused,
};

export async function answerMap(view: View, request: Requests["map"]): Promise<ToolAnswer> {
  const { path, show = [], budget = DEFAULTS.budget } = request;
  const area = areaAt(view, path?.trim());
  if (typeof area === "string") return { lines: [area], subjects: [] };

  const names = show.length > 0 ? [...new Set(show)] : (["overview"] as const);
  // The caveats that every answer gets come out of the budget too.
  const total = budget * CHARACTERS_PER_TOKEN - characterCount([...caveatsOf(view), ...unreadLines(view)]);
  const lines: string[] = [];
  const details: Record<string, unknown> = {};
  for (const [at, name] of names.entries()) {
    if (at > 0) lines.push("");
    // What one section leaves over goes to those after it.
    const room = Math.floor((total - characterCount(lines)) / (names.length - at));
    const write = await WRITERS[name]();
    const section = await write(view, area, room);
    lines.push(...within(room, section.lines));
    details[name] = section.details;
  }
  return { lines, details };
}

/** A section's shortest form may still be too long for a small budget, as may names that need escapes. */
function within(room: number, lines: string[]): string[] {
  const safe = lines.map(escaped);
  if (characterCount(safe) <= room) return safe;
  return [...clip(safe.join("\n"), Math.max(room - characterCount([CUT]) - 1, 1)).split("\n"), CUT];
}
