/** Our side of `child/watchdog.cjs`, whose sessions keep the server paused if Pi is killed. */
import { createInterface } from "node:readline";
import type { Child } from "../../process/runner.ts";

export class Watchdog {
  readonly #child: Child;
  readonly #onLine = new Map<string, () => void>();

  constructor(child: Child) {
    this.#child = child;
    createInterface({ input: child.stdout }).on("line", (line) => this.#onLine.get(line)?.());
  }

  get ended(): Promise<unknown> {
    return this.#child.ended;
  }

  /** Settles once its session is open. */
  attach(url: URL): Promise<void> {
    this.#child.stdin.write(`attach ${url}\n`);
    return new Promise((resolve) => this.#onLine.set(`attached ${url}`, resolve));
  }

  detach(url: URL): void {
    this.#child.stdin.write(`detach ${url}\n`);
  }

  /** Closes all of its sessions, and leaves the server running. */
  stop(): void {
    void this.#child.stop();
  }
}
