/** How much work one answer may take. Whoever is refused here says so in the answer. */
import type { Definition, Meter, Relation } from "../../code/link/model.ts";

const MIB = 2 ** 20;
/** In bytes of facts. All of django has 18 million. */
const MAX_LINKED = 40 * MIB;
/** For what is followed unasked, where one name like `get` would link half of a large repository. */
const MAX_FOLLOWED = 4 * MIB;
/** In bytes of text. */
const MAX_SEARCHED = 128 * MIB;

export class WorkBudget {
  readonly #meter: Meter;
  #linked = 0;
  #widest = 0;
  #searched = 0;

  constructor(meter: Meter) {
    this.#meter = meter;
  }

  /** For what the question needs. One name is linked however wide it is, and a few narrow ones beside it. */
  mayLink(definition: Definition, inquiries: readonly Relation[]): boolean {
    return this.#admit(definition, inquiries, (total, widest) => total <= MAX_LINKED || total - widest <= MAX_FOLLOWED);
  }

  /** For what lies further out. */
  mayFollow(definition: Definition, inquiries: readonly Relation[]): boolean {
    return this.#admit(definition, inquiries, (total) => total <= MAX_FOLLOWED);
  }

  /** Whether another word search may start. */
  get maySearch(): boolean {
    return this.#searched < MAX_SEARCHED;
  }

  countSearched(bytes: number): void {
    this.#searched += bytes;
  }

  #admit(
    definition: Definition,
    inquiries: readonly Relation[],
    fits: (total: number, widest: number) => boolean,
  ): boolean {
    const { cost, accept } = this.#meter.estimate(definition, inquiries);
    const [total, widest] = [this.#linked + cost, Math.max(this.#widest, cost)];
    if (cost > 0 && !fits(total, widest)) return false;
    accept();
    [this.#linked, this.#widest] = [total, widest];
    return true;
  }
}
