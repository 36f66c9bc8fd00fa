/** The editor for a reply, under its question. What is typed is saved as the item's draft. */
import { getSelectListTheme } from "@earendil-works/pi-coding-agent";
import { Editor } from "@earendil-works/pi-tui";
import { messageOf } from "../../text.ts";
import { parseReply } from "../answer.ts";
import type { Board, BoardView, Question } from "./view.ts";

export function replyView(board: Board, question: Question): BoardView {
  const { item } = question;
  const { theme, inbox } = board;
  const editor = new Editor(board.tui, {
    borderColor: (text) => theme.fg("borderAccent", text),
    selectList: getSelectListTheme(),
  });
  bindToDraft(board, editor, item.id);
  let textBeforeKey = "";
  editor.onSubmit = (trimmed) => {
    // The editor trims what it submits, which would take the indent off the first line of pasted code.
    const text = textBeforeKey.trim() === trimmed ? textBeforeKey : trimmed;
    // The editor has emptied itself, and the answer may yet be refused.
    editor.setText(text);
    board.finishWith(() => inbox.answer(item, parseReply(item, text)));
  };
  return {
    title: () => question.title(),
    draw(width, height) {
      editor.focused = board.focused;
      return question.drawAbove([theme.bold("Your answer:"), ...editor.render(width)], width, height);
    },
    bindings: () => [
      // These two are only hints. The editor reads the keys itself, by the user's own key bindings.
      { keys: [], hint: "enter send", run: () => {} },
      { keys: [], hint: "ctrl+j new line", run: () => {} },
      ...question.pagingBindings(),
    ],
    handleText(data) {
      textBeforeKey = editor.getExpandedText();
      editor.handleInput(data);
    },
  };
}

/** A draft that cannot be read is left as it is, so nothing is saved over it. */
function bindToDraft(board: Board, editor: Editor, id: string): void {
  const { drafts, session } = board.inbox;
  try {
    editor.setText(drafts.read(id));
  } catch (error) {
    board.warn(`${messageOf(error)} Until then, what you type here is not saved as a draft.`);
    return;
  }
  editor.onChange = () => {
    const saved = drafts.save(id, editor.getExpandedText()).catch((error) => {
      board.warn(`Send this reply before you quit Pi. Its draft could not be saved (${messageOf(error)}).`);
    });
    // A session that is closing waits for its background work.
    session.background("saving a draft", () => saved);
  };
}
