/** The two debugger sessions on each of the server's processes: ours and the watchdog's. */
import { Inspector } from "../debug/inspector.ts";
import type { Watchdog } from "./watchdog.ts";

const REPEAT_MS = 1000;

export type Prepare = (inspector: Inspector) => Promise<unknown>;

export class DebuggerSessions {
  readonly #watchdog: Watchdog;
  readonly #open = new Set<Inspector>();
  #isClosed = false;

  constructor(watchdog: Watchdog) {
    this.#watchdog = watchdog;
  }

  get inspectors(): Inspector[] {
    return [...this.#open];
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  /** Opens both sessions and has `prepare` set its breakpoints. Only then does the process leave the preload. */
  open(url: URL, prepare: Prepare): { inspector: Inspector; running: Promise<void> } {
    const watchdogAttached = this.#watchdog.attach(url);
    const inspector = new Inspector(url);
    this.#open.add(inspector);
    void inspector.closed.then(() => this.#open.delete(inspector));
    // A process that has crashed neither exits nor prints its error until its debuggers have left.
    inspector.on("NodeRuntime.waitingForDisconnect", async () => {
      await inspector.disable();
      inspector.close();
      this.#watchdog.detach(url);
    });
    const run = async (): Promise<void> => {
      await inspector.opened;
      await inspector.send("NodeRuntime.notifyWhenWaitingForDisconnect", { enabled: true });
      await Promise.all([prepare(inspector), watchdogAttached]);
      await inspector.send("Runtime.runIfWaitingForDebugger");
      // On a busy machine it can arrive before the preload has begun to wait, and is then lost. A second one does no harm.
      setTimeout(() => inspector.send("Runtime.runIfWaitingForDebugger").catch(() => {}), REPEAT_MS).unref();
    };
    return { inspector, running: run() };
  }

  /** Lets a process leave the preload with no session on it. */
  async releaseUntraced(url: URL): Promise<void> {
    const inspector = new Inspector(url);
    await inspector.opened;
    await inspector.send("Runtime.runIfWaitingForDebugger");
    inspector.close();
  }

  /** Disables each of our debuggers. Returns whether any process paused meanwhile. */
  async disable(): Promise<boolean> {
    const paused = await Promise.all(this.inspectors.map((inspector) => inspector.disable()));
    return paused.includes(true);
  }

  close(): void {
    this.#isClosed = true;
    for (const inspector of this.#open) inspector.close();
    this.#watchdog.stop();
  }
}
