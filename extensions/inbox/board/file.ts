/** The whole file of one card, as it was posted. */
import { copyToClipboard } from "@earendil-works/pi-coding-agent";
import { plural } from "../../text.ts";
import { type CodeCard, pinnedLines, withContext } from "../card.ts";
import { oneLine, shortSha } from "../labels.ts";
import { permalink, permalinkWarning } from "../permalink.ts";
import type { GitRepository } from "../repository.ts";
import { codeRows } from "./code.ts";
import { type Board, type BoardView, Cursor, type KeyBinding } from "./view.ts";

export function fileView(board: Board, repository: GitRepository, card: CodeCard): BoardView {
  const top = new Cursor();
  top.count = card.lines.length;
  top.moveTo(withContext(card).first - 1);
  const { sha, path } = card.block;
  const version = sha ? `At ${shortSha(sha)}` : "Uncommitted at the time";
  return {
    // The commit comes first, where a long path cannot push it off the screen.
    title: () => `${version}: ${oneLine(path)}`,
    draw(width, height) {
      const range = { first: top.at + 1, last: Math.min(card.lines.length, top.at + height) };
      const lines = codeRows(board.theme, card, range, width, true);
      top.page = Math.max(1, linesThatFit(lines, height) - 1);
      return lines.flat().slice(0, height);
    },
    bindings: () => [
      { keys: ["end", "shift+g"], run: () => top.moveTo(top.count - top.page) },
      ...top.bindings("scroll"),
      ...copyBindings(board, repository, card),
    ],
  };
}

/** A wrapped line takes several rows. */
function linesThatFit(lines: string[][], height: number): number {
  let rowsUsed = 0;
  for (const [index, rows] of lines.entries()) {
    rowsUsed += rows.length;
    if (rowsUsed > height) return index;
  }
  return lines.length;
}

/** The cards whose permalink the user has been warned about. */
const warned = new WeakSet<CodeCard>();

export function copyBindings(board: Board, repository: GitRepository, card: CodeCard): KeyBinding[] {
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
      board.warn(`${warning} Press p again to copy it anyway.`);
      return undefined;
    }
    await copyToClipboard(link);
    return "Copied the permalink.";
  }

  return [
    { keys: ["c"], hint: "c copy", run: () => board.runTask(copyLines) },
    { keys: ["p"], hint: card.block.sha ? "p permalink" : undefined, run: () => board.runTask(copyPermalink) },
  ];
}
