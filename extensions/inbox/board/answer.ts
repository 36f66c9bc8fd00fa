/** The step between reading an item and closing it, so that no single stray key answers. The question stays in view. */
import { wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { OWN_WORDS, optionLabel, optionsOf } from "../labels.ts";
import { replyView } from "./reply.ts";
import { type Board, type BoardView, Cursor, type Question } from "./view.ts";

interface MenuEntry {
  label: string;
  choose(): void;
}

/** `selected` is the option that the cursor starts on. */
export function answerView(board: Board, question: Question, selected = 0): BoardView {
  const { item } = question;
  const entryFor = (label: string, text: string): MenuEntry => ({
    label,
    choose: () => board.finishWith(() => board.inbox.answer(item, text)),
  });
  if (item.response?.type === "done") return menuView(board, question, [entryFor("Done", "done")]);
  if (item.response?.type !== "choice") return replyView(board, question);
  const options = optionsOf(item).map((option, index) => entryFor(optionLabel(option, index), option));
  const ownWords = { label: OWN_WORDS, choose: () => board.open(replyView(board, question)) };
  return menuView(board, question, [...options, ownWords], selected);
}

export function dismissView(board: Board, question: Question): BoardView {
  const choose = (): void => board.finishWith(() => board.inbox.dismiss(question.item));
  return menuView(board, question, [{ label: "Dismiss it, and tell the agent nothing", choose }]);
}

function menuView(board: Board, question: Question, entries: MenuEntry[], selected = 0): BoardView {
  const cursor = new Cursor();
  cursor.count = entries.length;
  cursor.moveTo(selected);

  function drawEntry({ label }: MenuEntry, isSelected: boolean, width: number): string[] {
    const rows = wrapTextWithAnsi(label, Math.max(2, width - 2));
    if (!isSelected) return rows.map((row) => `  ${row}`);
    return rows.map((row, index) => board.theme.fg("accent", `${index === 0 ? "›" : " "} ${row}`));
  }

  return {
    title: () => question.title(),
    draw(width, height) {
      const drawn = entries.map((entry, index) => drawEntry(entry, index === cursor.at, width));
      // The menu gets half of the screen at most, and scrolls so that the selected entry is in view.
      const maxRows = Math.ceil(height / 2);
      const endOfSelected = drawn.slice(0, cursor.at + 1).flat().length;
      const firstRow = Math.max(0, endOfSelected - maxRows);
      return question.drawAbove(drawn.flat().slice(firstRow, firstRow + maxRows), width, height);
    },
    bindings: () => [
      ...question.pagingBindings(),
      ...cursor.bindings("move"),
      { keys: ["enter"], hint: "enter confirm", run: () => entries[cursor.at]?.choose() },
    ],
  };
}
