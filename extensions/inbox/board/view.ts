/** What the board's screens are made of. */
import type { Theme } from "@earendil-works/pi-coding-agent";
import { type KeyId, matchesKey, type TUI } from "@earendil-works/pi-tui";
import type { Inbox } from "../inbox.ts";
import type { Item } from "../wire.ts";

/** The hint line is made from these, so it shows exactly the keys that work. */
export interface KeyBinding {
  keys: KeyId[];
  hint?: string;
  run(): unknown;
}

export interface BoardView {
  title(): string;
  /** At most `height` rows of at most `width` columns. */
  draw(width: number, height: number): string[];
  /** The theme has changed. */
  invalidate?(): void;
  bindings(): KeyBinding[];
  /** Gets the keys that no binding took. A view that has this keeps `q` as a letter. */
  handleText?(data: string): void;
}

/** An item's view, as the screens that close the item use it. */
export interface Question {
  item: Item;
  title(): string;
  /** As much of the item as fits, and then `footer`. */
  drawAbove(footer: string[], width: number, height: number): string[];
  pagingBindings(): KeyBinding[];
}

/** What a view can ask of the board. */
export interface Board {
  inbox: Inbox;
  theme: Theme;
  focused: boolean;
  tui: TUI;
  open(view: BoardView): void;
  /** Shows a warning above the hints, until the next key. */
  warn(text: string): void;
  /** Runs in the background, then redraws. The text that it returns or throws is shown above the hints. */
  runTask(work: () => Promise<string | undefined>, progressText?: string): void;
  /** Runs work that ends the user's visit to an item. If it succeeds, the board returns to the list or closes. */
  finishWith(work: () => Promise<string>): void;
}

export function bindingFor(bindings: KeyBinding[], data: string): KeyBinding | undefined {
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

  bindings(verb: string): KeyBinding[] {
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
