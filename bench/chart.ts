/** Draws how many times faster than plain cgc each write is, as bars on a logarithmic scale. */
import type { Figure } from "./suite.ts";

const SUFFIX = ", times faster than cgc";
const [WIDTH, LEFT, RIGHT, TOP, ROW] = [860, 260, 210, 48, 28];
const TICKS = [1, 3, 10, 30, 100, 300];

export function chart(figures: Figure[]): string {
  const bars = figures.filter(({ name }) => name.endsWith(SUFFIX));
  const most = Math.max(...TICKS, ...bars.map(({ value }) => value));
  const x = (ratio: number): number =>
    Math.round(LEFT + (Math.log(Math.max(ratio, 1)) / Math.log(most)) * (WIDTH - LEFT - RIGHT));
  const bottom = TOP + bars.length * ROW;

  const axis = TICKS.map(
    (tick) =>
      `<path d="M${x(tick)} ${TOP - 4}V${bottom}" stroke="#d0d7de"/>` +
      `<text x="${x(tick)}" y="${bottom + 16}" text-anchor="middle">${tick}×</text>`,
  );
  const rows = bars.map(({ name, value, atLeast = 1, basis }, row) => {
    const y = TOP + row * ROW;
    const colour = name.includes("first index") ? "#0969da" : "#1a7f37";
    return (
      `<text x="${LEFT - 10}" y="${y + 15}" text-anchor="end">${name.replace(SUFFIX, "")}</text>` +
      `<rect x="${LEFT}" y="${y + 2}" width="${x(value) - LEFT}" height="18" fill="${colour}"/>` +
      `<path d="M${x(atLeast)} ${y - 1}v24" stroke="#bf8700" stroke-width="3"/>` +
      `<text x="${x(Math.max(value, atLeast)) + 8}" y="${y + 15}">${Number(value.toPrecision(2))}× (${basis})</text>`
    );
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 28}" font-family="sans-serif" font-size="13" fill="#1f2328">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    '<text x="16" y="26" font-size="15" font-weight="bold">Times faster than plain cgc (the yellow mark is the target)</text>',
    ...axis,
    ...rows,
    "</svg>\n",
  ].join("\n");
}
