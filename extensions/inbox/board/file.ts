/** The whole file of one card, at that card's commit. */
import { copyToClipboard } from "@earendil-works/pi-coding-agent";
import { plural } from "../../text.ts";
import { type CodeCard, pinnedLines, withContext } from "../card.ts";
import { oneLine, short } from "../labels.ts";
import { permalink, type Repository } from "../repository.ts";
import { codeRows } from "./code.ts";
import { type Binding, Cursor, type Host, type View } from "./view.ts";

export function fileView(host: Host, repository: Repository, card: CodeCard): View {
  const top = new Cursor();
  top.count = card.lines.length;
  top.moveTo(withContext(card).first - 1);
  return {
    // The commit comes first, where a long path cannot push it off the screen.
    title: () => `At ${short(card.block.sha)}: ${oneLine(card.block.path)}`,
    draw(width, height) {
      const range = { first: top.at + 1, last: Math.min(card.lines.length, top.at + height) };
      const lines = codeRows(host.theme, card, range, width, true);
      let rows = 0;
      const whole = lines.filter(({ length }) => {
        rows += length;
        return rows <= height;
      });
      top.page = Math.max(1, whole.length - 1);
      return lines.flat().slice(0, height);
    },
    bindings: () => [
      { keys: ["end", "shift+g"], run: () => top.moveTo(top.count - top.page) },
      ...top.bindings("scroll"),
      ...copyBindings(host, repository, card),
    ],
  };
}

export function copyBindings(host: Host, repository: Repository, card: CodeCard): Binding[] {
  const copy = (what: string, text: () => string) => (): void =>
    host.act(async () => {
      await copyToClipboard(text());
      return `Copied ${what}.`;
    });
  const lines = pinnedLines(card);
  return [
    { keys: ["c"], hint: "c copy", run: copy(plural(lines.length, "line"), () => lines.join("\n")) },
    { keys: ["p"], hint: "p permalink", run: copy("the permalink", () => permalink(repository, card.block)) },
  ];
}
