/** One item: its blocks from top to bottom, with one card selected. */
import { type Component, type KeyId, truncateToWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { plural } from "../../text.ts";
import { type Card, compareCard, loadCard } from "../card.ts";
import { fetchCommit } from "../fetch.ts";
import {
  age,
  linkText,
  NEEDS_UPDATE,
  numbered,
  oneLine,
  optionsOf,
  originDetails,
  originLabel,
  printableLines,
  reference,
  statusText,
} from "../labels.ts";
import type { GitRepository } from "../repository.ts";
import { awaitsDelivery } from "../store.ts";
import type { CodeBlock, Item, ItemBlock } from "../wire.ts";
import { answerView, dismissView } from "./answer.ts";
import { type CardState, drawCard } from "./code.ts";
import { copyBindings, fileView } from "./file.ts";
import { markdownComponent } from "./markdown.ts";
import { replyView } from "./reply.ts";
import { type Board, type BoardView, Cursor, type KeyBinding, type Question } from "./view.ts";

interface LoadedCard extends Pick<CardState, "comparison"> {
  repository: GitRepository;
  card: Card;
}

export class ItemView implements BoardView, Question {
  readonly item: Item;
  readonly #board: Board;
  readonly #codeBlocks: CodeBlock[];
  readonly #loaded = new Map<ItemBlock, LoadedCard>();
  readonly #markdown = new Map<ItemBlock, Component>();
  /** The row at which each block starts, as last drawn. */
  readonly #firstRows = new Map<ItemBlock, number>();
  readonly #scroll = new Cursor();
  #repository: Promise<GitRepository>;
  #selected: CodeBlock | undefined;

  constructor(board: Board, item: Item) {
    this.#board = board;
    this.item = item;
    this.#repository = board.inbox.repository(item);
    this.#codeBlocks = item.blocks.filter((block) => block.type === "code");
    this.#selected = this.#codeBlocks[0];
    for (const block of this.#codeBlocks) board.runTask(() => this.#load(block));
  }

  async #load(block: CodeBlock): Promise<undefined> {
    const repository = await this.#repository;
    const card = await loadCard(repository, block);
    const loaded: LoadedCard = { repository, card };
    this.#loaded.set(block, loaded);
    if (card.kind !== "code") return;
    // This is a task of its own, so that the card is drawn without waiting for the comparison.
    this.#board.runTask(async () => {
      loaded.comparison = await compareCard(repository, card);
      return undefined;
    });
  }

  invalidate(): void {
    this.#markdown.clear();
  }

  title(): string {
    return [`Inbox: ${this.item.id}`, age(this.item), originLabel(this.item)].filter(Boolean).join(" · ");
  }

  /** The options stay at the bottom while the rest scrolls. They get half of the screen at most. */
  draw(width: number, height: number): string[] {
    const status = truncateToWidth(this.#board.theme.bold(statusText(this.item)), width, "…");
    const options = this.item.answer ? [] : this.#optionRows(width, Math.max(2, Math.floor(height / 2)));
    return this.drawAbove([status, ...options], width, height);
  }

  /** Options are wrapped if there is room. Otherwise each is cut to one row, and any that still do not fit are counted. */
  #optionRows(width: number, maxRows: number): string[] {
    const options = numbered(optionsOf(this.item));
    const wrapped = options.flatMap((option) => wrapTextWithAnsi(option, width));
    if (wrapped.length <= maxRows) return wrapped;
    const truncated = options.map((option) => truncateToWidth(option, width, "…"));
    if (truncated.length <= maxRows) return truncated;
    const shown = truncated.slice(0, maxRows - 1);
    return [...shown, this.#board.theme.fg("dim", `and ${options.length - shown.length} more`)];
  }

  drawAbove(footer: string[], width: number, height: number): string[] {
    const { theme } = this.#board;
    const { item } = this;
    const heading = wrapTextWithAnsi(theme.bold(theme.fg("accent", oneLine(item.title))), width);
    const rows: string[] = [];
    for (const block of item.blocks) {
      this.#firstRows.set(block, rows.length + 1);
      rows.push("", ...this.#drawBlock(block, width));
    }
    rows.push(...this.#closingRows(width));

    const room = Math.max(0, height - heading.length - footer.length - 1);
    const scroll = this.#scroll;
    scroll.count = Math.max(1, rows.length - room + 1);
    scroll.page = Math.max(1, room - 1);
    scroll.moveTo(scroll.at);
    const rowsBelow = rows.length - scroll.at - room;
    const moreBelow = rowsBelow > 0 ? theme.fg("dim", `↓ ${plural(rowsBelow, "more row")}`) : "";
    return [...heading, ...rows.slice(scroll.at, scroll.at + room), moreBelow, ...footer].slice(-height);
  }

  /** What follows the blocks: a closed item's options and whole answer, and where the item came from. */
  #closingRows(width: number): string[] {
    const { theme } = this.#board;
    const { item } = this;
    const parts: string[] = [];
    if (item.answer) parts.push(numbered(optionsOf(item)).join("\n"));
    if (item.answer?.text) parts.push(`${theme.bold("Your answer:")} ${printableLines(item.answer.text)}`);
    if (item.origin) parts.push(theme.fg("dim", originDetails(item)));
    return parts.filter(Boolean).flatMap((part) => ["", ...wrapTextWithAnsi(part, width)]);
  }

  pagingBindings(): KeyBinding[] {
    const scroll = this.#scroll;
    if (scroll.count === 1) return [];
    return [
      { keys: ["pageUp"], hint: "pgup/pgdn scroll", run: () => scroll.moveTo(scroll.at - scroll.page) },
      { keys: ["pageDown"], run: () => scroll.moveTo(scroll.at + scroll.page) },
    ];
  }

  #drawBlock(block: ItemBlock, width: number): readonly string[] {
    const { theme } = this.#board;
    switch (block.type) {
      case "markdown": {
        const component = this.#markdown.get(block) ?? markdownComponent(block.text);
        this.#markdown.set(block, component);
        return component.render(width);
      }
      case "link":
        return wrapTextWithAnsi(theme.fg("mdLink", linkText(block)), width);
      case "unknown":
        return wrapTextWithAnsi(theme.fg("warning", NEEDS_UPDATE), width);
      case "code": {
        const loaded = this.#loaded.get(block);
        if (!loaded) return wrapTextWithAnsi(theme.fg("dim", `Reading ${reference(block)}…`), width);
        return drawCard(theme, loaded.card, width, {
          selected: block === this.#selected,
          comparison: loaded.comparison,
        });
      }
    }
  }

  bindings(): KeyBinding[] {
    return [...this.#answerBindings(), ...this.#scroll.bindings("scroll"), ...this.#cardBindings()];
  }

  #answerBindings(): KeyBinding[] {
    const board = this.#board;
    const { item } = this;
    const send = (): void => board.finishWith(async () => board.inbox.sendHere(item.id));
    if (awaitsDelivery(item)) return [{ keys: ["s"], hint: "s send to this session", run: send }];
    if (item.answer) return [];
    const digits = optionsOf(item)
      .slice(0, 9)
      .map((_, index) => ({ keys: [`${index + 1}` as KeyId], run: () => board.open(answerView(board, this, index)) }));
    return [
      ...digits,
      { keys: ["a", "enter"], hint: "a answer", run: () => board.open(answerView(board, this)) },
      {
        keys: ["w"],
        hint: item.response?.type === "choice" ? "w write a reply" : undefined,
        run: () => board.open(replyView(board, this)),
      },
      { keys: ["x"], hint: "x dismiss", run: () => board.open(dismissView(board, this)) },
    ];
  }

  #cardBindings(): KeyBinding[] {
    const board = this.#board;
    const bindings: KeyBinding[] = [
      { keys: ["tab"], hint: this.#codeBlocks.length > 1 ? "tab next card" : undefined, run: () => this.#select(1) },
      { keys: ["shift+tab"], run: () => this.#select(-1) },
    ];
    const loaded = this.#selected && this.#loaded.get(this.#selected);
    if (!loaded) return bindings;
    const { repository, card } = loaded;
    const reloadAll = async (notice: string): Promise<string> => {
      this.#repository = board.inbox.repository(this.item);
      await Promise.all(this.#codeBlocks.map((block) => this.#load(block)));
      return notice;
    };
    if (card.kind === "code") {
      const open = (): void => board.open(fileView(board, repository, card));
      bindings.push({ keys: ["o"], hint: "o open file", run: open }, ...copyBindings(board, repository, card));
    } else if (card.remedy === "fetch") {
      const fetch = (): Promise<string> => fetchCommit(repository, card.block).then(() => reloadAll("Fetched."));
      bindings.push({ keys: ["f"], hint: "f Fetch", run: () => board.runTask(fetch, "Fetching…") });
    } else if (card.remedy === "retry") {
      bindings.push({
        keys: ["r"],
        hint: "r Retry",
        run: () => board.runTask(() => reloadAll("Tried again."), "Reading…"),
      });
    }
    return bindings;
  }

  #select(step: number): void {
    if (!this.#selected) return;
    const next =
      this.#codeBlocks.at((this.#codeBlocks.indexOf(this.#selected) + step) % this.#codeBlocks.length) ??
      this.#selected;
    this.#selected = next;
    this.#scroll.moveTo(this.#firstRows.get(next) ?? 0);
  }
}
