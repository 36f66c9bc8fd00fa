/** The step between reading an item and closing it, so that no single stray key answers. The question stays in view. */
import { getSelectListTheme } from "@earendil-works/pi-coding-agent";
import { Editor, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { answerFrom } from "../answer.ts";
import { numbered, OWN_WORDS, optionsOf } from "../labels.ts";
import type { Item } from "../wire.ts";
import { type Binding, Cursor, type Host, type View } from "./view.ts";

/** The item, as the screens that close it draw it. */
export interface Question {
  item: Item;
  title(): string;
  /** As much of the item as fits, and then `footer`. */
  drawAbove(footer: string[], width: number, height: number): string[];
  pagingBindings(): Binding[];
}

interface Entry {
  label: string;
  choose(): void;
}

export function answerView(host: Host, question: Question, option = 0): View {
  const { item } = question;
  const answerWith = (label: string, text: string): Entry => ({ label, choose: () => close(host, item, () => text) });
  if (item.response?.type === "done") return menu(host, question, [answerWith("Done", "done")]);
  const options = optionsOf(item);
  if (options.length === 0) return replyView(host, question);
  const entries = numbered(options).map((label, index) => answerWith(label, options[index] ?? ""));
  const ownWords = { label: OWN_WORDS, choose: () => host.open(replyView(host, question)) };
  return menu(host, question, [...entries, ownWords], option);
}

export function dismissView(host: Host, question: Question): View {
  const choose = (): void => close(host, question.item, () => null);
  return menu(host, question, [{ label: "Dismiss it, and tell the agent nothing", choose }]);
}

export function replyView(host: Host, question: Question): View {
  const { item } = question;
  const { theme, inbox } = host;
  const editor = new Editor(host.tui, {
    borderColor: (text) => theme.fg("borderAccent", text),
    selectList: getSelectListTheme(),
  });
  editor.setText(inbox.drafts.get(item.id) ?? "");
  editor.onChange = () => inbox.drafts.set(item.id, editor.getExpandedText());
  editor.onSubmit = (text) => {
    // The editor has emptied itself, and the answer may yet be refused.
    editor.setText(text);
    close(host, item, () => answerFrom(item, text));
  };
  return {
    title: () => question.title(),
    draw(width, height) {
      editor.focused = host.focused;
      return question.drawAbove([theme.bold("Your answer:"), ...editor.render(width)], width, height);
    },
    bindings: () => [
      // The editor reads these two keys itself, by the user's own key bindings.
      { keys: [], hint: "enter send", run: () => {} },
      { keys: [], hint: "ctrl+j new line", run: () => {} },
      ...question.pagingBindings(),
    ],
    type: (data) => editor.handleInput(data),
  };
}

function menu(host: Host, question: Question, entries: Entry[], start = 0): View {
  const cursor = new Cursor();
  cursor.count = entries.length;
  cursor.moveTo(start);
  return {
    title: () => question.title(),
    draw(width, height) {
      const drawn = entries.map(({ label }, index) =>
        wrapTextWithAnsi(label, Math.max(2, width - 2)).map((row, nth) =>
          index === cursor.at ? host.theme.fg("accent", `${nth === 0 ? "›" : " "} ${row}`) : `  ${row}`,
        ),
      );
      const room = Math.ceil(height / 2);
      const through = drawn.slice(0, cursor.at + 1).flat().length;
      return question.drawAbove(
        drawn.flat().slice(Math.max(0, through - room), Math.max(room, through)),
        width,
        height,
      );
    },
    bindings: () => [
      ...question.pagingBindings(),
      ...cursor.bindings("move"),
      { keys: ["enter"], hint: "enter confirm", run: () => entries[cursor.at]?.choose() },
    ],
  };
}

function close(host: Host, item: Item, text: () => string | null): void {
  host.act(async () => host.home(await host.inbox.close(item, text())));
}
