/** How much work one answer may take. A caller that is refused must say so in its answer. */
import type { Definition, Meter, Relation } from "../../code/link/model.ts";

const MIB = 2 ** 20;
/** In bytes of facts. All of django has 18 million. */
const MAX_LINKED = 40 * MIB;
/** For what is followed beyond the question itself, where one name like `get` would link half of a large repository. */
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
  mayLink(definition: Definition, relations: readonly Relation[]): boolean {
    return this.#admit(definition, relations, (total, widest) => total <= MAX_LINKED || total - widest <= MAX_FOLLOWED);
  }

  /** For what lies further out. */
  mayFollow(definition: Definition, relations: readonly Relation[]): boolean {
    return this.#admit(definition, relations, (total) => total <= MAX_FOLLOWED);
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
    relations: readonly Relation[],
    fits: (total: number, widest: number) => boolean,
  ): boolean {
    const { cost, accept } = this.#meter.estimate(definition, relations);
    const total = this.#linked + cost;
    const widest = Math.max(this.#widest, cost);
    if (cost > 0 && !fits(total, widest)) return false;
    accept();
    [this.#linked, this.#widest] = [total, widest];
    return true;
  }
}
