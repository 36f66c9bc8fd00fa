/** The frame around a stack of views: a title, the view, a message and the keys. */
import type { ExtensionUIContext, Theme } from "@earendil-works/pi-coding-agent";
import { type Component, type Focusable, type TUI, truncateToWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { messageOf } from "../../text.ts";
import type { Inbox } from "../inbox.ts";
import { oneLine } from "../labels.ts";
import { forgetColours } from "./code.ts";
import { ListView } from "./list.ts";
import { type Binding, bindingFor, type Host, type View } from "./view.ts";

export function openBoard(inbox: Inbox, ui: Pick<ExtensionUIContext, "custom">): Promise<void> {
  return ui.custom<void>((tui, theme, _keybindings, done) => new Board(inbox, tui, theme, done), {
    overlay: true,
    overlayOptions: { width: "100%", anchor: "top-left" },
  });
}

class Board implements Component, Focusable, Host {
  readonly inbox: Inbox;
  readonly theme: Theme;
  focused = false;
  readonly tui: TUI;
  readonly #close: () => void;
  readonly #above: View[] = [];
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

  get #view(): View {
    return this.#above.at(-1) ?? this.#list;
  }

  open(view: View): void {
    this.#above.push(view);
  }

  /** With nothing left to answer, the conversation that the answer started is the thing to see. */
  home(reply: string): undefined {
    this.#above.length = 0;
    this.#list.toTop();
    if (this.inbox.store.list("open").items.length > 0) this.#say("success", reply);
    else {
      this.#close();
      this.inbox.session.ui.notify(reply);
    }
  }

  warn(text: string): undefined {
    this.#say("warning", text);
  }

  act(work: () => Promise<string | undefined>, meanwhile?: string): void {
    if (meanwhile) this.#say("muted", meanwhile);
    this.inbox.session.background("the inbox board", () =>
      work().then(
        (reply) => this.#say("success", reply),
        (error) => this.#say("error", messageOf(error)),
      ),
    );
  }

  #say(colour: "muted" | "success" | "warning" | "error", text: string | undefined): void {
    if (text) this.#message = this.theme.fg(colour, oneLine(text));
    this.tui.requestRender();
  }

  #bindings(): Binding[] {
    const back: Binding = {
      keys: this.#view.type ? ["escape"] : ["escape", "q"],
      hint: this.#above.length > 0 ? "esc back" : "esc close",
      run: () => this.#above.pop() ?? this.#close(),
    };
    return [...this.#view.bindings(), back, { keys: ["ctrl+c"], run: this.#close }];
  }

  handleInput(data: string): void {
    this.#message = "";
    const binding = bindingFor(this.#bindings(), data);
    if (binding) binding.run();
    else this.#view.type?.(data);
    this.tui.requestRender();
  }

  render(width: number): string[] {
    const { theme } = this;
    const inner = Math.max(1, width - 2);
    const rule = theme.fg("borderMuted", "─".repeat(inner));
    const head = [truncateToWidth(theme.bold(this.#view.title()), inner, "…"), rule];
    const message = this.#message ? wrapTextWithAnsi(this.#message, inner) : [];
    // Two rows are kept for the hints, since which keys work is known only once the view is laid out.
    const height = Math.max(1, this.tui.terminal.rows - head.length - message.length - 3);
    const body = this.#view.draw(inner, height);
    const hints = this.#bindings().flatMap(({ hint }) => hint?.replaceAll(" ", "\u00a0") ?? []);
    const [first = "", second = ""] = wrapTextWithAnsi(hints.join("  "), inner);
    const keys = [first, second].map((row) => theme.fg("muted", row.replaceAll("\u00a0", " ")));
    const filler = Array<string>(Math.max(0, height - body.length)).fill("");
    return [...head, ...body, ...filler, ...message, rule, ...keys].map((row) => truncateToWidth(` ${row}`, width, ""));
  }

  invalidate(): void {
    forgetColours();
    for (const view of this.#above) view.invalidate?.();
  }
}
