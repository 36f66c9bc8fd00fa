import { expect, test } from "bun:test";
import { initTheme, type Theme } from "@earendil-works/pi-coding-agent";
import { renderAnswer } from "../../extensions/graph/render.ts";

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
