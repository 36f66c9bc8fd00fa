/** One Pi in one repository, which is started again whenever a signal has ended it. */
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { EXTENSION, PI, type Pi, startPi } from "../../specs/support/pi.ts";
import { descendantsOf } from "../../specs/support/processes.ts";
import { type Sandbox, until } from "../../specs/support/sandbox.ts";
import type { Repository } from "./repository.ts";
import type { Vitals } from "./vitals.ts";

const ORPHAN_MS = 5000;
/** Nothing in a soak is damaged, missing or misconfigured, so each of these is a false alarm or a failure of ours. */
const ALARM = /failed|damaged|inconclusive|unavailable|\/cgc index|\/cgc rebuild/;

export class Seat {
  readonly repository: Repository;
  pi!: Pi;
  readonly #box: Sandbox;
  /** In the environment of this Pi, and so of all that descends from it. */
  readonly #mark = randomUUID();

  constructor(box: Sandbox, repository: Repository) {
    this.#box = box;
    this.repository = repository;
  }

  async start(): Promise<void> {
    this.pi = await startPi(this.#box, this.repository.root, {
      bin: PI.toSpliced(1, 0, "--expose-gc"),
      extensions: [EXTENSION, join(import.meta.dirname, "vitals.ts")],
      env: { CGC_LIFECYCLE_AUTO_CREATE: "1", SOAK_SEAT: this.#mark },
    });
  }

  /** Ends Pi, and returns all that went wrong in its life or was left behind by it. */
  async end(signal?: NodeJS.Signals): Promise<string[]> {
    const { pi } = this;
    const exit = await pi.stop(signal);
    await until("the children to end", () => this.#survivors().length === 0, ORPHAN_MS).catch(() => {});
    const expected = signal ? exit.signal === signal || (exit.code ?? 0) > 128 : exit.code === 0;
    return [
      ...(expected ? [] : [`crash: Pi ended with ${JSON.stringify(exit)}`]),
      ...(pi.stderr ? [`crash: Pi wrote to stderr: ${pi.stderr}`] : []),
      ...pi.errors.map(({ error }) => `crash: ${error}`),
      ...pi.notices.filter((notice) => ALARM.test(notice)).map((notice) => `alarm: ${notice}`),
      ...this.#survivors().map((command) => `orphan after ${signal ?? "a quit"}: ${command.slice(0, 200)}`),
    ];
  }

  /** Taken in an empty session at rest, since a session's own transcript and children are no leak. */
  async vitals(): Promise<Vitals> {
    await this.pi.send({ type: "new_session" });
    await this.pi.settled();
    await until("Pi to have no children", () => descendantsOf(this.pi.pid).length === 0);
    const notice = (await this.pi.prompt("/vitals")).notices.find((each) => each.startsWith("vitals "));
    return JSON.parse(notice?.slice("vitals ".length) ?? "");
  }

  #survivors(): string[] {
    const table = execFileSync("ps", ["axeww", "-o", "args="], { encoding: "utf8", maxBuffer: 1 << 26 });
    return table.split("\n").filter((line) => line.includes(this.#mark));
  }
}
