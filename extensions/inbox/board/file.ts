/** The whole file of one card, at that card's commit. */
import { copyToClipboard } from "@earendil-works/pi-coding-agent";
import { plural } from "../../text.ts";
import { type CodeCard, pinnedLines, withContext } from "../card.ts";
import { oneLine, short } from "../labels.ts";
import { permalink, permalinkWarning, type Repository } from "../repository.ts";
import { codeRows } from "./code.ts";
import { type Binding, Cursor, type Host, type View } from "./view.ts";

export function fileView(host: Host, repository: Repository, card: CodeCard): View {
  const top = new Cursor();
  top.count = card.lines.length;
  top.moveTo(withContext(card).first - 1);
  const { sha, path } = card.block;
  return {
    // The commit comes first, where a long path cannot push it off the screen.
    title: () => `${sha ? `At ${short(sha)}` : "Uncommitted at the time"}: ${oneLine(path)}`,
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

/** The cards whose permalink the user has been warned about. */
const warned = new WeakSet<CodeCard>();

export function copyBindings(host: Host, repository: Repository, card: CodeCard): Binding[] {
  async function copyLines(): Promise<string> {
    const lines = pinnedLines(card);
    await copyToClipboard(lines.join("\n"));
    return `Copied ${plural(lines.length, "line")}.`;
  }

  async function copyPermalink(): Promise<string | undefined> {
    const link = permalink(repository, card.block);
    const warning = warned.has(card) ? undefined : await permalinkWarning(repository, card.block);
    if (warning) {
      warned.add(card);
      return host.warn(`${warning} Press p again to copy it.`);
    }
    await copyToClipboard(link);
    return "Copied the permalink.";
  }

  return [
    { keys: ["c"], hint: "c copy", run: () => host.act(copyLines) },
    { keys: ["p"], hint: card.block.sha ? "p permalink" : undefined, run: () => host.act(copyPermalink) },
  ];
}
