/** Our side of `child/watchdog.cjs`, whose sessions keep a pause standing if Pi is killed. */
import { createInterface } from "node:readline";
import type { Child } from "../../process/runner.ts";

export class Watchdog {
  readonly #child: Child;
  readonly #awaited = new Map<string, () => void>();

  constructor(child: Child) {
    this.#child = child;
    createInterface({ input: child.stdout }).on("line", (line) => this.#awaited.get(line)?.());
  }

  get ended(): Promise<unknown> {
    return this.#child.ended;
  }

  /** Settles once its session stands. */
  attach(url: URL): Promise<void> {
    this.#child.stdin.write(`attach ${url}\n`);
    return new Promise((resolve) => this.#awaited.set(`attached ${url}`, resolve));
  }

  detach(url: URL): void {
    this.#child.stdin.write(`detach ${url}\n`);
  }

  /** Closes all of its sessions, and leaves the server be. */
  stop(): void {
    void this.#child.stop();
  }
}
