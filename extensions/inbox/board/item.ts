/** One item: its blocks from top to bottom, with one card selected. */
import { type Component, type KeyId, truncateToWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { plural } from "../../text.ts";
import { type Card, driftNote, loadCard } from "../card.ts";
import {
  age,
  askedBy,
  awaitsDelivery,
  linkText,
  NEWER,
  numbered,
  oneLine,
  optionsOf,
  paragraphs,
  reference,
  standing,
  whereAsked,
} from "../labels.ts";
import type { Repository } from "../repository.ts";
import { fetchSource } from "../source.ts";
import type { Block, CodeBlock, Item } from "../wire.ts";
import { answerView, dismissView, type Question, replyView } from "./answer.ts";
import { drawCard, type Look } from "./code.ts";
import { copyBindings, fileView } from "./file.ts";
import { prose } from "./prose.ts";
import { type Binding, Cursor, type Host, type View } from "./view.ts";

interface Loaded extends Pick<Look, "drift"> {
  repository: Repository;
  card: Card;
}

export class ItemView implements View, Question {
  readonly item: Item;
  readonly #host: Host;
  readonly #code: CodeBlock[];
  readonly #loaded = new Map<Block, Loaded>();
  readonly #prose = new Map<Block, Component>();
  readonly #firstRows = new Map<Block, number>();
  readonly #top = new Cursor();
  #repository: Promise<Repository>;
  #selected: CodeBlock | undefined;

  constructor(host: Host, item: Item) {
    this.#host = host;
    this.item = item;
    this.#repository = host.inbox.repository(item);
    this.#code = item.blocks.filter((block) => block.type === "code");
    this.#selected = this.#code[0];
    for (const block of this.#code) host.act(() => this.#load(block));
  }

  async #load(block: CodeBlock): Promise<undefined> {
    const repository = await this.#repository;
    const card = await loadCard(repository, block);
    const loaded: Loaded = { repository, card };
    this.#loaded.set(block, loaded);
    if (card.kind !== "code") return;
    this.#host.act(async () => {
      loaded.drift = await driftNote(repository, card);
      return undefined;
    });
  }

  invalidate(): void {
    this.#prose.clear();
  }

  title(): string {
    return [`Inbox: ${this.item.id}`, age(this.item), whereAsked(this.item)].filter(Boolean).join(" · ");
  }

  /** The options stay at the bottom while the rest scrolls. They get half of the screen at most. */
  draw(width: number, height: number): string[] {
    const { theme } = this.#host;
    const room = Math.max(2, Math.floor(height / 2));
    const options = this.item.answer ? [] : numbered(optionsOf(this.item));
    let rows = options.flatMap((option) => wrapTextWithAnsi(option, width));
    if (rows.length > room) rows = options.map((option) => truncateToWidth(option, width, "…"));
    if (rows.length > room) rows = [...rows.slice(0, room - 1), theme.fg("dim", `and ${rows.length - room + 1} more`)];
    return this.drawAbove([truncateToWidth(theme.bold(standing(this.item)), width, "…"), ...rows], width, height);
  }

  drawAbove(footer: string[], width: number, height: number): string[] {
    const { theme } = this.#host;
    const { item } = this;
    const heading = wrapTextWithAnsi(theme.bold(theme.fg("accent", oneLine(item.title))), width);
    const rows: string[] = [];
    for (const block of item.blocks) {
      this.#firstRows.set(block, rows.length + 1);
      rows.push("", ...this.#drawBlock(block, width));
    }
    rows.push(...this.#closingRows(width));

    const room = Math.max(0, height - heading.length - footer.length - 1);
    const top = this.#top;
    top.count = Math.max(1, rows.length - room + 1);
    top.page = Math.max(1, room - 1);
    top.moveTo(top.at);
    const below = rows.length - top.at - room;
    const gap = below > 0 ? theme.fg("dim", `↓ ${plural(below, "more row")}`) : "";
    return [...heading, ...rows.slice(top.at, top.at + room), gap, ...footer].slice(-height);
  }

  /** What follows the blocks: a closed item's options and whole answer, and where the item came from. */
  #closingRows(width: number): string[] {
    const { theme } = this.#host;
    const { item } = this;
    const parts = [
      item.answer ? numbered(optionsOf(item)).join("\n") : "",
      item.answer?.text ? `${theme.bold("Your answer:")} ${paragraphs(item.answer.text)}` : "",
      item.origin ? theme.fg("dim", askedBy(item)) : "",
    ];
    return parts.filter(Boolean).flatMap((part) => ["", ...wrapTextWithAnsi(part, width)]);
  }

  pagingBindings(): Binding[] {
    const top = this.#top;
    if (top.count === 1) return [];
    return [
      { keys: ["pageUp"], hint: "pgup/pgdn scroll", run: () => top.moveTo(top.at - top.page) },
      { keys: ["pageDown"], run: () => top.moveTo(top.at + top.page) },
    ];
  }

  #drawBlock(block: Block, width: number): readonly string[] {
    const { theme } = this.#host;
    switch (block.type) {
      case "markdown": {
        const component = this.#prose.get(block) ?? prose(block.text);
        this.#prose.set(block, component);
        return component.render(width);
      }
      case "link":
        return wrapTextWithAnsi(theme.fg("mdLink", linkText(block)), width);
      case "unknown":
        return wrapTextWithAnsi(theme.fg("warning", NEWER), width);
      case "code": {
        const loaded = this.#loaded.get(block);
        if (!loaded) return wrapTextWithAnsi(theme.fg("dim", `Reading ${reference(block)}…`), width);
        return drawCard(theme, loaded.card, width, { selected: block === this.#selected, drift: loaded.drift });
      }
    }
  }

  bindings(): Binding[] {
    return [...this.#answerBindings(), ...this.#top.bindings("scroll"), ...this.#cardBindings()];
  }

  #answerBindings(): Binding[] {
    const [host, item] = [this.#host, this.item];
    const send = (): void => host.act(async () => host.home(host.inbox.sendHere(item.id)));
    if (item.answer) return awaitsDelivery(item) ? [{ keys: ["s"], hint: "s send to this session", run: send }] : [];
    const digits = optionsOf(item)
      .slice(0, 9)
      .map((_, index) => ({ keys: [`${index + 1}` as KeyId], run: () => host.open(answerView(host, this, index)) }));
    return [
      ...digits,
      { keys: ["a", "enter"], hint: "a answer", run: () => host.open(answerView(host, this)) },
      {
        keys: ["w"],
        hint: item.response?.type === "choice" ? "w write a reply" : undefined,
        run: () => host.open(replyView(host, this)),
      },
      { keys: ["x"], hint: "x dismiss", run: () => host.open(dismissView(host, this)) },
    ];
  }

  #cardBindings(): Binding[] {
    const host = this.#host;
    const bindings: Binding[] = [
      { keys: ["tab"], hint: this.#code.length > 1 ? "tab next card" : undefined, run: () => this.#select(1) },
      { keys: ["shift+tab"], run: () => this.#select(-1) },
    ];
    const loaded = this.#selected && this.#loaded.get(this.#selected);
    if (!loaded) return bindings;
    const { repository, card } = loaded;
    const reloadAll = async (reply: string): Promise<string> => {
      this.#repository = host.inbox.repository(this.item);
      await Promise.all(this.#code.map((block) => this.#load(block)));
      return reply;
    };
    if (card.kind === "code") {
      const open = (): void => host.open(fileView(host, repository, card));
      bindings.push({ keys: ["o"], hint: "o open file", run: open }, ...copyBindings(host, repository, card));
    } else if (card.offer === "fetch") {
      const fetch = (): Promise<string> => fetchSource(repository, card.block).then(() => reloadAll("Fetched."));
      bindings.push({ keys: ["f"], hint: "f Fetch", run: () => host.act(fetch, "Fetching…") });
    } else if (card.offer === "retry") {
      bindings.push({ keys: ["r"], hint: "r Retry", run: () => host.act(() => reloadAll("Tried again."), "Reading…") });
    }
    return bindings;
  }

  #select(step: number): void {
    if (!this.#selected) return;
    const next = this.#code.at((this.#code.indexOf(this.#selected) + step) % this.#code.length) ?? this.#selected;
    this.#selected = next;
    this.#top.moveTo(this.#firstRows.get(next) ?? 0);
  }
}
