import { stripVTControlCharacters } from "node:util";
import { visibleWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";

const HANGING_INDENT = 4;

/** A long line goes on further in than it starts, so that lists and trees keep their shape on a narrow screen. */
export function wrapUnderIndent(line: string, width: number): string[] {
  if (visibleWidth(line) <= width) return [line];
  const indent = stripVTControlCharacters(line).search(/\S|$/);
  const margin = Math.min(indent + HANGING_INDENT, Math.floor(width / 3));
  return wrapTextWithAnsi(line, width - margin).map((row, at) => (at === 0 ? row : " ".repeat(margin) + row));
}
