/** The frame around a stack of views: a title, the view, a message and the keys. */
import type { ExtensionUIContext, Theme } from "@earendil-works/pi-coding-agent";
import { type Component, type Focusable, type TUI, truncateToWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { messageOf } from "../../text.ts";
import type { Inbox } from "../inbox.ts";
import { oneLine } from "../labels.ts";
import { forgetColours } from "./code.ts";
import { ListView } from "./list.ts";
import { type Board, type BoardView, bindingFor, type KeyBinding } from "./view.ts";

/** The number is fixed, because which keys work is known only once the view has been laid out. */
const HINT_ROWS = 2;
const NO_BREAK_SPACE = "\u00a0";

export function openBoard(inbox: Inbox, ui: Pick<ExtensionUIContext, "custom">): Promise<void> {
  return ui.custom<void>((tui, theme, _keybindings, done) => new BoardOverlay(inbox, tui, theme, done), {
    overlay: true,
    overlayOptions: { width: "100%", anchor: "top-left" },
  });
}

class BoardOverlay implements Component, Focusable, Board {
  readonly inbox: Inbox;
  readonly theme: Theme;
  focused = false;
  readonly tui: TUI;
  readonly #close: () => void;
  /** The views that are open on top of the list. */
  readonly #stack: BoardView[] = [];
  readonly #list: ListView;
  #message = "";

  constructor(inbox: Inbox, tui: TUI, theme: Theme, close: () => void) {
    this.inbox = inbox;
    this.theme = theme;
    this.tui = tui;
    this.#close = close;
    this.#list = new ListView(this);
    inbox.listeners.add(this.#reload);
    this.invalidate(); // The theme may have changed since the last board.
  }

  readonly #reload = (): void => {
    this.#list.reload();
    this.tui.requestRender();
  };

  dispose(): void {
    this.inbox.listeners.delete(this.#reload);
  }

  get #view(): BoardView {
    return this.#stack.at(-1) ?? this.#list;
  }

  open(view: BoardView): void {
    this.#stack.push(view);
  }

  finishWith(work: () => Promise<string>): void {
    this.runTask(async () => {
      const notice = await work();
      this.#stack.length = 0;
      this.#list.toTop();
      if (this.inbox.store.list("open").items.length > 0) return notice;
      // With nothing left to answer, the user wants to see the turn that the answer has started.
      this.#close();
      this.inbox.session.ui.notify(notice);
      return undefined;
    });
  }

  warn(text: string): void {
    this.#showMessage("warning", text);
  }

  runTask(work: () => Promise<string | undefined>, progressText?: string): void {
    if (progressText) this.#showMessage("muted", progressText);
    this.inbox.session.background("the inbox board", () =>
      work().then(
        (notice) => this.#showMessage("success", notice),
        (error) => this.#showMessage("error", messageOf(error)),
      ),
    );
  }

  #showMessage(colour: "muted" | "success" | "warning" | "error", text: string | undefined): void {
    if (text) this.#message = this.theme.fg(colour, oneLine(text));
    this.tui.requestRender();
  }

  #bindings(): KeyBinding[] {
    const back: KeyBinding = {
      keys: this.#view.handleText ? ["escape"] : ["escape", "q"],
      hint: this.#stack.length > 0 ? "esc back" : "esc close",
      run: () => (this.#stack.length > 0 ? this.#stack.pop() : this.#close()),
    };
    return [...this.#view.bindings(), back, { keys: ["ctrl+c"], run: this.#close }];
  }

  handleInput(data: string): void {
    this.#message = "";
    const binding = bindingFor(this.#bindings(), data);
    if (binding) binding.run();
    else this.#view.handleText?.(data);
    this.tui.requestRender();
  }

  render(width: number): string[] {
    const { theme } = this;
    const inner = Math.max(1, width - 2);
    const rule = theme.fg("borderMuted", "─".repeat(inner));
    const head = [truncateToWidth(theme.bold(this.#view.title()), inner, "…"), rule];
    const message = this.#message ? wrapTextWithAnsi(this.#message, inner) : [];
    const ruleAndHints = 1 + HINT_ROWS;
    const height = Math.max(1, this.tui.terminal.rows - head.length - message.length - ruleAndHints);
    const body = this.#view.draw(inner, height);
    const filler = Array<string>(Math.max(0, height - body.length)).fill("");
    const rows = [...head, ...body, ...filler, ...message, rule, ...this.#hintRows(inner)];
    return rows.map((row) => truncateToWidth(` ${row}`, width, ""));
  }

  #hintRows(width: number): string[] {
    // Non-breaking spaces keep each hint on one row.
    const hints = this.#bindings().flatMap(({ hint }) => hint?.replaceAll(" ", NO_BREAK_SPACE) ?? []);
    const rows = wrapTextWithAnsi(hints.join("  "), width).map((row) => row.replaceAll(NO_BREAK_SPACE, " "));
    return Array.from({ length: HINT_ROWS }, (_, index) => this.theme.fg("muted", rows[index] ?? ""));
  }

  invalidate(): void {
    forgetColours();
    for (const view of this.#stack) view.invalidate?.();
  }
}
