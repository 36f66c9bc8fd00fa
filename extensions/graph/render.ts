/** Draws an answer for people, from the very text that the model gets. */
import { getLanguageFromPath, highlightCode, keyHint, type Theme } from "@earendil-works/pi-coding-agent";
import { type Component, Text, truncateToWidth } from "@earendil-works/pi-tui";
import { displayLines, plural, printable } from "../text.ts";
import { cachedByWidth, wrapUnderIndent } from "../wrap.ts";

const COLLAPSED_LINES = 12;
/** The rows that Pi keeps for its editor, its footer and the space around an entry. */
const PI_ROWS = 10;
const MIN_ENTRY_ROWS = 6;
const PLACE = /[^\s(]+\.\w+:\d+|^\s*\S+\.\w+(?=:? |$)|^\s*\S+\/(?= (?:\d|package ))/;
const CODE = " |";

/** The answer to a command, as the session keeps it. Older entries have no `command`. */
export interface CommandEntry {
  command?: string;
  text: string;
}

export function renderCall(tool: string, args: unknown, theme: Theme): Component {
  // The arguments are unchecked here, and incomplete while they stream in.
  const { names, targets, from, to, query, cypher, path, ...options } = Object(args);
  const subject = [names, targets, from, to && "→", to, query, cypher, path].flat().filter(Boolean).join(" ");
  const settings = Object.entries(options).map(([name, value]) => ` ${name}: ${value}`);
  const title = theme.fg("toolTitle", theme.bold(tool));
  return new Text(
    `${title} ${theme.fg("accent", printable(subject))}${theme.fg("dim", printable(settings.join("")))}`,
    0,
    0,
  );
}

/** Collapsed, each line is cut to the screen's width and only the first few show. */
export function renderAnswer(text: string, theme: Theme, expanded: boolean): Component {
  const all = displayLines(text);
  if (expanded) return wrapped(coloured(all, theme));
  const lines = coloured(all.length <= COLLAPSED_LINES + 1 ? all : all.slice(0, COLLAPSED_LINES), theme);
  if (lines.length < all.length) lines.push(expandHint(all.length - lines.length, theme));
  return { render: (width) => lines.map((line) => truncateToWidth(line, width, "…")), invalidate() {} };
}

/** Collapsed, it shows as much as fits the screen, so that a long answer does not push its own heading off the top. */
export function renderEntry(
  { command, text }: CommandEntry,
  theme: Theme,
  expanded: boolean,
  screenRows = (): number => process.stdout.rows ?? Number.POSITIVE_INFINITY,
): Component {
  const title = command ? [theme.fg("toolTitle", theme.bold(printable(command).replace(/\s+/g, " ")))] : [];
  const whole = wrapped([...title, ...coloured(displayLines(text), theme)]);
  if (expanded) return whole;
  return {
    render(width) {
      const rows = whole.render(width);
      const room = Math.max(screenRows() - PI_ROWS, MIN_ENTRY_ROWS);
      if (rows.length <= room) return rows;
      const shown = rows.slice(0, room - 1);
      return [...shown, truncateToWidth(expandHint(rows.length - shown.length, theme), width, "…")];
    },
    invalidate() {},
  };
}

function expandHint(hidden: number, theme: Theme): string {
  return `${theme.fg("muted", `… ${plural(hidden, "more line")},`)} ${keyHint("app.tools.expand", "to expand")}`;
}

function wrapped(lines: string[]): Component {
  return cachedByWidth((width) => lines.flatMap((line) => wrapUnderIndent(line, width)));
}

/** Code takes the language of the last path before it. Numbered source is coloured whole, for its strings' sake. */
function coloured(lines: string[], theme: Theme): string[] {
  const drawn: string[] = [];
  let language: string | undefined;
  while (drawn.length < lines.length) {
    const rest = lines.slice(drawn.length);
    const length = rest.findIndex((line) => !/^\s+\d+ \|/.test(line));
    const block = rest.slice(0, length < 0 ? undefined : Math.max(length, 1)).map((line) => {
      const at = line.includes(CODE) && !line.startsWith("  $ ") ? line.indexOf(CODE) : line.length;
      return { label: line.slice(0, at), code: at < line.length ? line.slice(at + CODE.length + 1) : undefined };
    });
    const path = PLACE.exec(block[0]?.label ?? "")?.[0];
    language = (path && getLanguageFromPath(path.trim().replace(/:\d+$/, ""))) || language;
    const code = highlightCode(block.map((each) => each.code ?? "").join("\n"), language);
    for (const [at, each] of block.entries()) {
      const label = colouredLabel(each.label, theme);
      drawn.push(each.code === undefined ? label : `${label} ${theme.fg("dim", "│")} ${code[at] ?? ""}`);
    }
  }
  return drawn;
}

function colouredLabel(label: string, theme: Theme): string {
  if (/^(?:Incomplete|Index state|No |Not read)/.test(label)) return theme.fg("warning", label);
  if (/^\s+\d+$/.test(label)) return theme.fg("dim", label);
  const place = label.startsWith("  $ ") ? null : PLACE.exec(label);
  if (!place) return theme.fg(label.startsWith(" ") ? "toolOutput" : "muted", label);
  const before = label.slice(0, place.index);
  const after = label.slice(place.index + place[0].length);
  const isTitle = place.index === 0 && !label.startsWith(" ");
  return (
    theme.fg("muted", before) +
    theme.fg("accent", place[0]) +
    (isTitle ? theme.bold(after) : theme.fg("toolOutput", after))
  );
}
