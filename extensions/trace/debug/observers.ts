/** One observer for each process of the server. They share the run's stops and hits. */
import type { Inspector } from "./inspector.ts";
import { type Moment, Observer, type Surroundings } from "./observer.ts";

export class Observers {
  /** Of the process that has the request. Until one has, of the one that listens, or else of the launched one. */
  main: Observer | undefined;
  readonly #live = new Map<Inspector, Observer>();
  readonly #around: Surroundings;
  #moment: Moment = "before the request";
  #isSilenced = false;

  constructor(around: Omit<Surroundings, "bindings" | "hits">) {
    const bindings = around.plan.stops.map((stop) => ({ stop, loaded: false }));
    this.#around = { ...around, bindings, hits: [] };
  }

  /** The one whose pause waits for someone. The user's comes first, so that the model cannot act past it. */
  get halted(): Observer | undefined {
    const halted = [...this.#live.values()].filter(({ halt }) => halt);
    return halted.find(({ halt }) => halt?.name === "paused by you") ?? halted[0];
  }

  /** Call while the process still waits at its gate. */
  add(inspector: Inspector): Promise<void> {
    const observer = new Observer(inspector, this.#around);
    observer.moment = this.#moment;
    observer.binder.isSilenced = this.#isSilenced;
    this.#live.set(inspector, observer);
    this.main ??= observer;
    return observer.binder.arm();
  }

  /** A child process has ended, and any pause of its with it. */
  remove(inspector: Inspector): void {
    const observer = this.#live.get(inspector);
    this.#live.delete(inspector);
    if (observer) this.#around.clock.release(observer);
    if (observer?.halt) this.#around.onHaltChange();
  }

  focusOn(inspector: Inspector): void {
    this.main = this.#live.get(inspector) ?? this.main;
  }

  /** Until the request begins, no stop is hit. What a login handles is not for the model to see. */
  silence(): void {
    this.#setSilenced(true);
  }

  async beginRequest(): Promise<void> {
    this.#setSilenced(false);
    this.#moment = "during the request";
    for (const other of this.#others) {
      other.moment = this.#moment;
      // Not waited for: a launcher may be blocked until its child ends.
      other.binder.unmuteAll().catch(this.#around.onError);
    }
    await this.main?.beginRequest();
  }

  async endRequest(): Promise<void> {
    this.#moment = "after the response";
    for (const other of this.#others) other.moment = this.#moment;
    if (this.main) await Promise.race([this.main.endRequest(), this.main.inspector.closed]);
  }

  get #others(): Observer[] {
    return [...this.#live.values()].filter((observer) => observer !== this.main);
  }

  #setSilenced(isSilenced: boolean): void {
    this.#isSilenced = isSilenced;
    for (const { binder } of this.#live.values()) binder.isSilenced = isSilenced;
  }
}
