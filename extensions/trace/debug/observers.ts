/** One observer for each process of the server. They share the run's stops and hits. */
import type { RequestMoment } from "../states.ts";
import type { Inspector } from "./inspector.ts";
import { Observer, type ObserverContext } from "./observer.ts";

export class Observers {
  /** It observes the process that has the request. Before that it is the one that listens, or else the launched one. */
  main: Observer | undefined;
  readonly #live = new Map<Inspector, Observer>();
  readonly #context: ObserverContext;

  constructor(context: Omit<ObserverContext, "bindings" | "hits" | "moment" | "isSilenced">) {
    const bindings = context.plan.stops.map((stop) => ({ stop, loaded: false, misses: 0 }));
    this.#context = { ...context, bindings, hits: [], moment: "before the request", isSilenced: false };
  }

  get moment(): RequestMoment {
    return this.#context.moment;
  }

  /** The observer with an open pause. The user's pause comes first, so that the model cannot act past it. */
  get paused(): Observer | undefined {
    const paused = [...this.#live.values()].filter(({ openPause }) => openPause);
    return paused.find(({ openPause }) => openPause?.name === "paused by you") ?? paused[0];
  }

  /** Call while the process still waits in the preload. */
  add(inspector: Inspector): Promise<void> {
    const observer = new Observer(inspector, this.#context);
    this.#live.set(inspector, observer);
    this.main ??= observer;
    return observer.setUp();
  }

  /** A child process has ended, and so has any pause in it. */
  remove(inspector: Inspector): void {
    const observer = this.#live.get(inspector);
    this.#live.delete(inspector);
    if (observer) this.#context.clock.release(observer);
    if (observer?.openPause) this.#context.onPauseChange();
  }

  focusOn(inspector: Inspector): void {
    this.main = this.#live.get(inspector) ?? this.main;
  }

  /** Until the request begins, no stop is hit. What a login handles is not for the model to see. */
  silence(): void {
    this.#context.isSilenced = true;
  }

  /** Call just before the request is written. Any sooner, and accepting its connection could use up a stop's hits. */
  async beginRequest(): Promise<void> {
    await this.main?.prepareRequest();
    this.#context.isSilenced = false;
    this.#context.moment = "during the request";
    // The others are not waited for: a launcher may be blocked until its child ends.
    for (const other of this.#others) other.binder.unmuteAll().catch(this.#context.onError);
    await this.main?.binder.unmuteAll();
  }

  /** The response has ended, and the server is back in its event loop. */
  async endRequest(): Promise<void> {
    const counted = this.endRecording();
    this.#context.moment = "after the response";
    await counted;
  }

  /** Reads what has run so far, and ends the recording. */
  async endRecording(): Promise<void> {
    if (this.main) await Promise.race([this.main.recorder.endRequest(), this.main.inspector.closed]);
  }

  get #others(): Observer[] {
    return [...this.#live.values()].filter((observer) => observer !== this.main);
  }
}
