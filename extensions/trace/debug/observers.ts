/** One observer for each process of the server. They share the run's stops and hits. */
import type { Moment } from "../states.ts";
import type { Inspector } from "./inspector.ts";
import { Observer, type Surroundings } from "./observer.ts";

export class Observers {
  /** Of the process that has the request. Until one has, of the one that listens, or else of the launched one. */
  main: Observer | undefined;
  readonly #live = new Map<Inspector, Observer>();
  readonly #around: Surroundings;

  constructor(around: Omit<Surroundings, "bindings" | "hits" | "moment" | "isSilenced">) {
    const bindings = around.plan.stops.map((stop) => ({ stop, loaded: false, misses: 0 }));
    this.#around = { ...around, bindings, hits: [], moment: "before the request", isSilenced: false };
  }

  get moment(): Moment {
    return this.#around.moment;
  }

  /** The one whose pause waits for someone. The user's comes first, so that the model cannot act past it. */
  get halted(): Observer | undefined {
    const halted = [...this.#live.values()].filter(({ halt }) => halt);
    return halted.find(({ halt }) => halt?.name === "paused by you") ?? halted[0];
  }

  /** Call while the process still waits at its gate. */
  add(inspector: Inspector): Promise<void> {
    const observer = new Observer(inspector, this.#around);
    this.#live.set(inspector, observer);
    this.main ??= observer;
    return observer.arm();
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
    this.#around.isSilenced = true;
  }

  /** The last step before the request is written: any sooner, and accepting its connection could use up a stop again. */
  async beginRequest(): Promise<void> {
    await this.main?.prepareRequest();
    this.#around.isSilenced = false;
    this.#around.moment = "during the request";
    // The others are not waited for: a launcher may be blocked until its child ends.
    for (const other of this.#others) other.binder.unmuteAll().catch(this.#around.onError);
    await this.main?.binder.unmuteAll();
  }

  /** The response has ended, and so has the server's turn. */
  async endRequest(): Promise<void> {
    const counted = this.count();
    this.#around.moment = "after the response";
    await counted;
  }

  /** Reads what has run so far, and ends the recording. */
  async count(): Promise<void> {
    if (this.main) await Promise.race([this.main.recorder.endRequest(), this.main.inspector.closed]);
  }

  get #others(): Observer[] {
    return [...this.#live.values()].filter((observer) => observer !== this.main);
  }
}
