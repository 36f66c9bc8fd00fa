/** Turns what `tmux capture-pane -peN` printed into an SVG, for the pictures in the docs. */
// biome-ignore-all lint/suspicious/noControlCharactersInRegex: colours and hyperlinks are escape sequences
import { visibleWidth } from "@earendil-works/pi-tui";

const CELL = { width: 8.4, height: 17, font: 14, baseline: 13 };
const MARGIN = 14;
const FONTS = "'DejaVu Sans Mono', Menlo, Consolas, monospace";
const BASIC =
  "000000 cd3131 0dbc79 e5e510 2472c8 bc3fbc 11a8cd e5e5e5 666666 f14c4c 23d18b f5f543 3b8eea d670d6 29b8db ffffff";
const PAGES = { dark: { fg: "#d4d4d4", bg: "#18181e" }, light: { fg: "#1f2328", bg: "#ffffff" } };

interface Style {
  fg?: string;
  bg?: string;
  bold?: boolean;
  dim?: boolean;
  italic?: boolean;
  inverse?: boolean;
}

const SWITCHES: Record<number, Style> = {
  1: { bold: true },
  2: { dim: true },
  3: { italic: true },
  7: { inverse: true },
  22: { bold: false, dim: false },
  23: { italic: false },
  27: { inverse: false },
  39: { fg: undefined },
  49: { bg: undefined },
};

/** `page` is the terminal's own colours, which a capture does not record. */
export function screenshot(capture: string, page: keyof typeof PAGES = "dark"): string {
  const { fg, bg } = PAGES[page];
  const rows = capture
    .replace(/\x1b\]8;.*?(\x07|\x1b\\)/g, "")
    .trimEnd()
    .split("\n");
  const fills: string[] = [];
  const texts: string[] = [];
  let style: Style = {};
  let columns = 0;

  for (const [row, line] of rows.entries()) {
    let column = 0;
    for (const [, codes, text] of line.matchAll(/\x1b\[([\d;:]*)m|([ -~]+|[^\x1b]\p{M}*)/gu)) {
      if (codes !== undefined) style = restyle(style, codes.split(/[;:]/).map(Number));
      if (text === undefined) continue;
      const cells = visibleWidth(text);
      const [ink, paper] = style.inverse ? [style.bg ?? bg, style.fg ?? fg] : [style.fg ?? fg, style.bg];
      const box = `x="${pixels(column)}" y="${row * CELL.height}" width="${pixels(cells)}" height="${CELL.height}"`;
      if (paper) fills.push(`<rect ${box} fill="${paper}"/>`);
      if (text.trim()) texts.push(glyphs(text, column, row, { ...style, fg: ink }));
      column += cells;
    }
    columns = Math.max(columns, column);
  }

  const size = `width="${pixels(columns) + 2 * MARGIN}" height="${rows.length * CELL.height + 2 * MARGIN}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="${FONTS}" font-size="${CELL.font}">`,
    `<rect ${size} rx="8" fill="${bg}"/>`,
    `<g transform="translate(${MARGIN} ${MARGIN})">`,
    `<g shape-rendering="crispEdges">${fills.join("")}</g>`,
    ...texts,
    "</g></svg>\n",
  ].join("\n");
}

const pixels = (cells: number): number => Math.round(cells * CELL.width * 10) / 10;

/** Each run is pinned to its cells, so that columns line up in whichever font the reader has. */
function glyphs(text: string, column: number, row: number, { fg, bold, dim, italic }: Style): string {
  const shown = text.trim();
  const x = pixels(column + text.indexOf(shown));
  const looks = `${bold ? ' font-weight="bold"' : ""}${italic ? ' font-style="italic"' : ""}${dim ? ' opacity=".6"' : ""}`;
  const length = shown.length > 1 ? ` textLength="${pixels(visibleWidth(shown))}"` : "";
  const escaped = shown.replace(/[&<>]/g, (each) => `&#${each.charCodeAt(0)};`).replaceAll(" ", "\u00a0");
  return `<text x="${x}" y="${row * CELL.height + CELL.baseline}"${length} fill="${fg}"${looks}>${escaped}</text>`;
}

function restyle(before: Style, codes: number[]): Style {
  let style = { ...before };
  for (let code = codes.shift(); code !== undefined; code = codes.shift()) {
    const layer = Math.floor(code / 10) === 3 || Math.floor(code / 10) === 9 ? "fg" : "bg";
    if (code === 0) style = {};
    else if (code in SWITCHES) Object.assign(style, SWITCHES[code]);
    else if (code === 38 || code === 48)
      style[layer] = codes.shift() === 2 ? rgb(codes.splice(0, 3)) : indexed(codes.shift() ?? 0);
    else if ((code >= 30 && code < 48) || code >= 90) style[layer] = indexed((code % 10) + (code >= 90 ? 8 : 0));
  }
  return style;
}

function rgb(channels: number[]): string {
  return `#${Buffer.from(channels).toString("hex")}`;
}

/** The 256 colours: 16 named ones, a cube of 6 by 6 by 6, and 24 greys. */
function indexed(index: number): string {
  if (index < 16) return `#${BASIC.split(" ")[index]}`;
  if (index >= 232) return rgb(Array(3).fill(8 + 10 * (index - 232)));
  const steps = [36, 6, 1].map((unit) => Math.floor((index - 16) / unit) % 6);
  return rgb(steps.map((step) => (step === 0 ? 0 : 55 + 40 * step)));
}
