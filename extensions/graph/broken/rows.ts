/** Broken lines as text. */
import { shownOfTotal, siteRow } from "../layout.ts";
import type { View } from "../live/view.ts";
import type { Break } from "./broken.ts";

/** At most `rows` of them, under their causes. Every cause gets a row before any gets a second. */
export function breakLines(view: View, title: string, breaks: readonly Break[], rows: number): string[] {
  if (breaks.length === 0) return [];
  const groups = [...Map.groupBy(breaks, ({ cause }) => cause)];
  const ranked = groups.flatMap(([, alike]) => alike.map((each, rank) => ({ each, rank })));
  ranked.sort((a, b) => a.rank - b.rank);
  const chosen = new Set(ranked.slice(0, rows).map(({ each }) => each));
  return [
    `${title} (${shownOfTotal(rows, breaks.length)}):`,
    ...groups.flatMap(([cause, alike]) => {
      const listed = alike.filter((each) => chosen.has(each)).map((each) => `    ${siteRow(view, each)}`);
      const total = listed.length < alike.length ? ` (${listed.length} of ${alike.length})` : "";
      return listed.length > 0 ? [`  ${cause}${total}:`, ...listed] : [];
    }),
  ];
}
