import { stripVTControlCharacters } from "node:util";
import { type Component, visibleWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";

const HANGING_INDENT = 4;

/** A long line goes on further in than it starts, so that lists and trees keep their shape on a narrow screen. */
export function wrapUnderIndent(line: string, width: number): string[] {
  if (visibleWidth(line) <= width) return [line];
  const indent = stripVTControlCharacters(line).search(/\S|$/);
  const margin = Math.min(indent + HANGING_INDENT, Math.floor(width / 3));
  return wrapTextWithAnsi(line, width - margin).map((row, at) => (at === 0 ? row : " ".repeat(margin) + row));
}

/** Pi asks a component for its rows at every frame. This one works them out again only when the width changes. */
export function cachedByWidth(rowsAt: (width: number) => string[]): Component {
  let cached: { width: number; rows: string[] } | undefined;
  return {
    render(width) {
      if (cached?.width !== width) cached = { width, rows: rowsAt(width) };
      return cached.rows;
    },
    invalidate() {
      cached = undefined;
    },
  };
}
