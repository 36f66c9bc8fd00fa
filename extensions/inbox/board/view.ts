/** What the board's screens are made of. */
import type { Theme } from "@earendil-works/pi-coding-agent";
import { type KeyId, matchesKey, type TUI } from "@earendil-works/pi-tui";
import type { Inbox } from "../inbox.ts";

/** The hint line is made from these, so it shows exactly the keys that work. */
export interface Binding {
  keys: KeyId[];
  hint?: string;
  run(): unknown;
}

export interface View {
  title(): string;
  /** At most `height` rows of at most `width` columns. */
  draw(width: number, height: number): string[];
  /** The theme has changed. */
  invalidate?(): void;
  bindings(): Binding[];
  /** Gets the keys that no binding took. A view that has this keeps `q` as a letter. */
  type?(data: string): void;
}

/** What a view can ask of the board. */
export interface Host {
  inbox: Inbox;
  theme: Theme;
  focused: boolean;
  tui: TUI;
  open(view: View): void;
  /** Back to the list, or to the conversation, with a reply to show there. */
  home(reply: string): undefined;
  /** Shows a warning above the hints, until the next key. */
  warn(text: string): undefined;
  /** Runs in the background, then redraws. The text that it returns or throws is shown above the hints. */
  act(work: () => Promise<string | undefined>, meanwhile?: string): void;
}

export function bindingFor(bindings: Binding[], data: string): Binding | undefined {
  return bindings.find(({ keys }) => keys.some((key) => matchesKey(data, key)));
}

/** A position among `count` things, moved by the usual keys. */
export class Cursor {
  at = 0;
  count = 0;
  page = 1;

  moveTo(position: number): void {
    this.at = Math.max(0, Math.min(this.count - 1, position));
  }

  /** The first thing to draw, so that the cursor is among the `size` that fit. */
  windowStart(size: number): number {
    return Math.max(0, Math.min(this.at - Math.floor(size / 2), this.count - size));
  }

  bindings(verb: string): Binding[] {
    return [
      { keys: ["up", "k"], hint: this.count > 1 ? `↑↓ ${verb}` : undefined, run: () => this.moveTo(this.at - 1) },
      { keys: ["down", "j"], run: () => this.moveTo(this.at + 1) },
      { keys: ["pageUp", "b"], run: () => this.moveTo(this.at - this.page) },
      { keys: ["pageDown", "space"], run: () => this.moveTo(this.at + this.page) },
      { keys: ["home", "g"], run: () => this.moveTo(0) },
      { keys: ["end", "shift+g"], run: () => this.moveTo(this.count) },
    ];
  }
}
