import { expect, test } from "bun:test";
import { initTheme, type Theme } from "@earendil-works/pi-coding-agent";
import { renderAnswer, renderEntry } from "../../extensions/graph/render.ts";

const plain = { fg: (_, text) => text, bold: (text) => text } as Theme;

test("A line that is too long for the screen goes on further in than it starts", () => {
  initTheme("dark");
  const answer = renderAnswer("shop/ 9 files\n  holds: cart/ (3), prices/ (2), users/ (4)\n\napi/ 1 file", plain, true);
  expect(answer.render(36)).toEqual([
    "shop/ 9 files",
    "  holds: cart/ (3), prices/",
    "      (2), users/ (4)",
    "",
    "api/ 1 file",
  ]);
  expect(answer.render(80)).toHaveLength(4);
});

test("a command's long answer keeps its heading on the screen until it is expanded", () => {
  initTheme("dark");
  const entry = { command: "/cgc map", text: ["shop/ 40 files", ...Array(40).fill("  a file")].join("\n") };
  const rowsOf = (expanded: boolean, screenRows: number) =>
    renderEntry(entry, plain, expanded, () => screenRows).render(80);
  const rows = rowsOf(false, 24);
  expect([rows.length, rows[0], rows[1]]).toEqual([14, "/cgc map", "shop/ 40 files"]);
  expect(rows.at(-1)).toContain("29 more lines");
  expect([rowsOf(true, 24).length, rowsOf(false, 60).length]).toEqual([42, 42]);
});
