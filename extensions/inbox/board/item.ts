/** One item: its blocks from top to bottom, with one card selected. */
import { type Component, type KeyId, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { type Card, driftNote, loadCard } from "../card.ts";
import { age, linkText, NEWER, numbered, oneLine, optionsOf, reference, standing } from "../labels.ts";
import type { Repository } from "../repository.ts";
import { fetchSource } from "../source.ts";
import type { Block, CodeBlock, Item } from "../wire.ts";
import { answerView, dismissView } from "./answer.ts";
import { drawCard, type Look } from "./code.ts";
import { copyBindings, fileView } from "./file.ts";
import { prose } from "./prose.ts";
import { type Binding, Cursor, type Host, type View } from "./view.ts";

interface Loaded extends Pick<Look, "drift"> {
  repository: Repository;
  card: Card;
}

export class ItemView implements View {
  readonly #host: Host;
  readonly #item: Item;
  readonly #code: CodeBlock[];
  readonly #loaded = new Map<Block, Loaded>();
  readonly #prose = new Map<Block, Component>();
  readonly #firstRows = new Map<Block, number>();
  readonly #top = new Cursor();
  #selected: CodeBlock | undefined;

  constructor(host: Host, item: Item) {
    this.#host = host;
    this.#item = item;
    this.#code = item.blocks.filter((block) => block.type === "code");
    this.#selected = this.#code[0];
    for (const block of this.#code) host.act(() => this.#load(block));
  }

  async #load(block: CodeBlock): Promise<undefined> {
    const repository = await this.#host.repository;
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
    return `Inbox: ${this.#item.id} · ${age(this.#item)}`;
  }

  draw(width: number, height: number): string[] {
    const { theme } = this.#host;
    const item = this.#item;
    const rows = wrapTextWithAnsi(theme.bold(theme.fg("accent", oneLine(item.title))), width);
    for (const block of item.blocks) {
      this.#firstRows.set(block, rows.length + 1);
      rows.push("", ...this.#drawBlock(block, width));
    }
    const question = [theme.bold(standing(item)), ...numbered(optionsOf(item))];
    rows.push("", ...question.flatMap((row) => wrapTextWithAnsi(row, width)));

    const top = this.#top;
    top.count = Math.max(1, rows.length - height + 1);
    top.page = Math.max(1, height - 1);
    top.moveTo(top.at);
    return rows.slice(top.at, top.at + height);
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
    const [host, item] = [this.#host, this.#item];
    if (item.answer) return [];
    const digits = optionsOf(item)
      .slice(0, 9)
      .map((_, index) => ({ keys: [`${index + 1}` as KeyId], run: () => host.open(answerView(host, item, index)) }));
    return [
      ...digits,
      { keys: ["a", "enter"], hint: "a answer", run: () => host.open(answerView(host, item)) },
      { keys: ["x"], hint: "x dismiss", run: () => host.open(dismissView(host, item)) },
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
      host.repository = host.inbox.repository();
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
