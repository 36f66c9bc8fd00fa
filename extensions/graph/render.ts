/** Draws an answer for people, from the very text that the model gets. */
import { getLanguageFromPath, highlightCode, keyHint, type Theme } from "@earendil-works/pi-coding-agent";
import { type Component, Text, truncateToWidth, visibleWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { plural, printable } from "../text.ts";

const COLLAPSED_LINES = 12;
const HANGING_INDENT = 4;
const PLACE = /[^\s(]+\.\w+:\d+|^\s*\S+\.\w+(?=:? |$)|^\s*\S+\/(?= (?:\d|package ))/;
const CODE = " |";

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
  const all = printable(text).replaceAll("\t", "  ").split("\n");
  const lines = coloured(expanded || all.length <= COLLAPSED_LINES + 1 ? all : all.slice(0, COLLAPSED_LINES), theme);
  if (expanded) return hanging(lines, all);
  const hidden = all.length - lines.length;
  if (hidden > 0)
    lines.push(`${theme.fg("muted", `… ${plural(hidden, "more line")},`)} ${keyHint("app.tools.expand", "to expand")}`);
  return { render: (width) => lines.map((line) => truncateToWidth(line, width, "…")), invalidate() {} };
}

/** A long line goes on further in than it starts, so that lists and trees keep their shape on a narrow screen. */
function hanging(lines: string[], plain: string[]): Component {
  let drawn: { width: number; rows: string[] } | undefined;
  return {
    render(width) {
      if (drawn?.width !== width) {
        drawn = { width, rows: lines.flatMap((line, at) => wrapped(line, plain[at]?.search(/\S|$/) ?? 0, width)) };
      }
      return drawn.rows;
    },
    invalidate() {},
  };
}

function wrapped(line: string, indent: number, width: number): string[] {
  if (visibleWidth(line) <= width) return [line];
  const margin = Math.min(indent + HANGING_INDENT, Math.floor(width / 3));
  return wrapTextWithAnsi(line, width - margin).map((row, at) => (at === 0 ? row : " ".repeat(margin) + row));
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
  const [before, after] = [label.slice(0, place.index), label.slice(place.index + place[0].length)];
  const isTitle = place.index === 0 && !label.startsWith(" ");
  return (
    theme.fg("muted", before) +
    theme.fg("accent", place[0]) +
    (isTitle ? theme.bold(after) : theme.fg("toolOutput", after))
  );
}
