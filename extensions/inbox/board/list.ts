/** The board's first screen: open items, oldest first, then the closed ones. */
import { truncateToWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { age, awaitsDelivery, oneLine, standing, whereAsked } from "../labels.ts";
import type { Item } from "../wire.ts";
import { ItemView } from "./item.ts";
import { type Binding, Cursor, type Host, type View } from "./view.ts";

const ROWS_EACH = 2;

function detailsOf(item: Item): string {
  const delivery = awaitsDelivery(item) ? "Not delivered yet" : "";
  return [item.id, age(item), whereAsked(item), delivery, standing(item)].filter(Boolean).join(" · ");
}

export class ListView implements View {
  readonly #host: Host;
  readonly #cursor = new Cursor();
  /** A string stands for an item that cannot be read, and says why. */
  #entries: (Item | string)[] = [];
  #open = 0;

  constructor(host: Host) {
    this.#host = host;
    this.reload();
  }

  /** The cursor stays on its item, so that a post from elsewhere cannot change what Enter opens. */
  reload(): void {
    const key = (entry: Item | string | undefined): string | undefined =>
      typeof entry === "object" ? entry.id : entry;
    const selected = key(this.#entries[this.#cursor.at]);
    const { items, problems } = this.#host.inbox.store.list("all");
    const open = items.filter(({ answer }) => !answer);
    this.#open = open.length;
    this.#entries = [...open, ...problems, ...items.filter(({ answer }) => answer).reverse()];
    this.#cursor.count = this.#entries.length;
    this.#cursor.moveTo(this.#entries.findIndex((entry) => key(entry) === selected));
  }

  toTop(): void {
    this.#cursor.moveTo(0);
  }

  title(): string {
    return `Inbox: ${this.#open} open`;
  }

  draw(width: number, height: number): string[] {
    const { theme } = this.#host;
    const size = Math.max(1, Math.floor(height / ROWS_EACH));
    const start = this.#cursor.windowStart(size);
    this.#cursor.page = size;
    return this.#entries.slice(start, start + size).flatMap((entry, index) => {
      const selected = start + index === this.#cursor.at;
      const [title, detail] =
        typeof entry === "string"
          ? [theme.fg("warning", "An item that cannot be read"), oneLine(entry)]
          : [theme.fg(selected ? "accent" : entry.answer ? "dim" : "text", oneLine(entry.title)), detailsOf(entry)];
      const rows = [`${selected ? theme.fg("accent", "›") : " "} ${title}`, `  ${theme.fg("dim", detail)}`];
      return rows.map((row) => truncateToWidth(row, width, "…"));
    });
  }

  bindings(): Binding[] {
    return [...this.#cursor.bindings("move"), { keys: ["enter"], hint: "enter open", run: () => this.#show() }];
  }

  #show(): void {
    const host = this.#host;
    const entry = this.#entries[this.#cursor.at] ?? "";
    if (typeof entry !== "string") host.open(new ItemView(host, entry));
    else
      host.open({
        title: () => "Left as it is",
        draw: (width) => wrapTextWithAnsi(oneLine(entry), width),
        bindings: () => [],
      });
  }
}
