/** The board's first screen: open items, oldest first, then the closed ones. */
import { truncateToWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { age, oneLine, originLabel, statusText } from "../labels.ts";
import { awaitsDelivery } from "../store.ts";
import type { Item } from "../wire.ts";
import { ItemView } from "./item.ts";
import { type Board, type BoardView, Cursor, type KeyBinding } from "./view.ts";

const ROWS_PER_ENTRY = 2;

/** An item, or the message that stands for one that cannot be read. */
type ListEntry = Item | string;

function keyOf(entry: ListEntry | undefined): string | undefined {
  return typeof entry === "object" ? entry.id : entry;
}

function detailsOf(item: Item): string {
  const delivery = awaitsDelivery(item) ? "Not delivered yet" : "";
  return [item.id, age(item), originLabel(item), delivery, statusText(item)].filter(Boolean).join(" · ");
}

export class ListView implements BoardView {
  readonly #board: Board;
  readonly #cursor = new Cursor();
  #entries: ListEntry[] = [];
  #openCount = 0;

  constructor(board: Board) {
    this.#board = board;
    this.reload();
  }

  /** The cursor stays on its item, so that a post from elsewhere cannot change what Enter opens. */
  reload(): void {
    const selected = keyOf(this.#entries[this.#cursor.at]);
    const { items, problems } = this.#board.inbox.store.list("all");
    const open = items.filter(({ answer }) => !answer);
    const closed = items.filter(({ answer }) => answer);
    this.#openCount = open.length;
    this.#entries = [...open, ...problems, ...closed.reverse()];
    this.#cursor.count = this.#entries.length;
    this.#cursor.moveTo(this.#entries.findIndex((entry) => keyOf(entry) === selected));
  }

  toTop(): void {
    this.#cursor.moveTo(0);
  }

  title(): string {
    return `Inbox: ${this.#openCount} open`;
  }

  draw(width: number, height: number): string[] {
    const { theme } = this.#board;
    const size = Math.max(1, Math.floor(height / ROWS_PER_ENTRY));
    const start = this.#cursor.windowStart(size);
    this.#cursor.page = size;
    return this.#entries.slice(start, start + size).flatMap((entry, index) => {
      const isSelected = start + index === this.#cursor.at;
      const marker = isSelected ? theme.fg("accent", "›") : " ";
      const details = typeof entry === "string" ? oneLine(entry) : detailsOf(entry);
      const rows = [`${marker} ${this.#titleOf(entry, isSelected)}`, `  ${theme.fg("dim", details)}`];
      return rows.map((row) => truncateToWidth(row, width, "…"));
    });
  }

  #titleOf(entry: ListEntry, isSelected: boolean): string {
    const { theme } = this.#board;
    if (typeof entry === "string") return theme.fg("warning", "An item that cannot be read");
    if (isSelected) return theme.fg("accent", oneLine(entry.title));
    return theme.fg(entry.answer ? "dim" : "text", oneLine(entry.title));
  }

  bindings(): KeyBinding[] {
    return [...this.#cursor.bindings("move"), { keys: ["enter"], hint: "enter open", run: () => this.#openSelected() }];
  }

  #openSelected(): void {
    const board = this.#board;
    const entry = this.#entries[this.#cursor.at] ?? "";
    board.open(typeof entry === "string" ? problemView(entry) : new ItemView(board, entry));
  }
}

function problemView(problem: string): BoardView {
  return {
    title: () => "An item that cannot be read",
    draw: (width) => wrapTextWithAnsi(oneLine(problem), width),
    bindings: () => [],
  };
}
