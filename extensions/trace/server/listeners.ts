/** Waits for the declared port, and tells a server that is still starting from one that listens somewhere else. */
import type { AddressInfo } from "node:net";
import type { Budgets } from "../budgets.ts";
import { type ServerClock, seconds } from "../clock.ts";
import type { Inspector } from "../debug/inspector.ts";
import { TraceError } from "../errors.ts";
import { poll } from "./poll.ts";
import { isInUse } from "./port.ts";

/** A process that is blocked in native code answers no question. */
const ASK_MS = 5000;
const ASK_EVERY_MS = 150;

const ADDRESSES = `[...(process[Symbol.for("pi-cgc.servers")] ?? [])]
  .map((server) => server.address()).filter((address) => address?.port)`;
/** It waits for the event loop, so that a process whose code is still running is not taken for idle. */
const STATUS = `new Promise((done) => setImmediate(() => done({
  addresses: ${ADDRESSES},
  isIdle: process.getActiveResourcesInfo().every((kind) => /^(TCPServerWrap|PipeWrap|TTYWrap|FSEventWrap|Immediate)$/.test(kind)),
})))`;

interface ListeningStatus {
  addresses: AddressInfo[];
  /** It waits only for connections and edits: no timer, read, socket or child can make it open another port. */
  isIdle: boolean;
}

export interface Listener {
  inspector: Inspector;
  boundTo: string[];
}

/** The declared port stayed closed while another was open, and the full time to listen was not waited for. */
export class ListensElsewhere extends TraceError {
  constructor(port: number, addresses: string, listenMs: number) {
    const retry = `If it opens ${port} later, repeat the call, which then waits ${seconds(listenMs)}.`;
    super("SERVER_NOT_LISTENING", `Nothing listens on loopback port ${port}. It listens on ${addresses}. ${retry}`);
  }
}

/** Waits for the port to accept connections. Returns the server's process that is bound to it, if any. */
export async function awaitListener(
  processes: () => Inspector[],
  port: number,
  clock: ServerClock,
  budgets: Budgets,
): Promise<Listener | undefined> {
  const due = clock.now + budgets.listenMs;
  const others = new OtherPorts(processes, clock);
  const hasSettledElsewhere = (): boolean =>
    others.openForMs > (others.isIdle ? budgets.idleElsewhereMs : budgets.busyElsewhereMs);
  const giveUp = (): boolean => {
    others.refresh();
    return clock.runEnded.aborted || clock.now > due || hasSettledElsewhere();
  };
  if (await poll(() => isInUse(port), giveUp)) return clock.within(ASK_MS, listenerOn(port, processes()));

  if (hasSettledElsewhere()) throw new ListensElsewhere(port, others.addresses, budgets.listenMs);
  const elsewhere = others.addresses && ` It listens on ${others.addresses}.`;
  throw new TraceError(
    "SERVER_NOT_LISTENING",
    `Nothing listened on loopback port ${port} within ${seconds(budgets.listenMs)}.${elsewhere}`,
  );
}

/** Takes the first process that says yes, since a launcher that is blocked until its child ends never answers. */
function listenerOn(port: number, processes: Inspector[]): Promise<Listener | undefined> {
  const ask = async (inspector: Inspector): Promise<Listener> => {
    const addresses = await Promise.race([inspector.evaluate<AddressInfo[]>(ADDRESSES), inspector.closed]);
    const boundTo = addresses?.filter((address) => address.port === port).map(describeAddress);
    return boundTo?.length ? { inspector, boundTo } : Promise.reject();
  };
  return Promise.any(processes.map(ask)).catch(() => undefined);
}

/** What the server's processes last said that they listen on. It never waits for an answer. */
class OtherPorts {
  addresses = "";
  readonly #processes: () => Inspector[];
  readonly #clock: ServerClock;
  readonly #statuses = new Map<Inspector, ListeningStatus>();
  readonly #asked = new Set<Inspector>();
  #nextRound: number;
  #firstSeen = 0;
  #lastSeen = 0;

  constructor(processes: () => Inspector[], clock: ServerClock) {
    this.#processes = processes;
    this.#clock = clock;
    this.#nextRound = clock.now + ASK_EVERY_MS;
  }

  /** The time from the first answer that named these addresses to the latest one. */
  get openForMs(): number {
    return this.addresses ? this.#lastSeen - this.#firstSeen : 0;
  }

  get isIdle(): boolean {
    return this.#processes().every((inspector) => this.#statuses.get(inspector)?.isIdle);
  }

  refresh(): void {
    if (this.#clock.now < this.#nextRound) return;
    this.#nextRound = this.#clock.now + ASK_EVERY_MS;
    for (const inspector of this.#processes().filter((each) => !this.#asked.has(each))) {
      this.#asked.add(inspector);
      // A process that cannot say is waited for like one that is busy.
      inspector.evaluate<ListeningStatus>(STATUS, { awaitPromise: true }).then(
        (status) => this.#note(inspector, status),
        () => {},
      );
    }
  }

  #note(inspector: Inspector, status: ListeningStatus): void {
    const hasJustBecomeIdle = status.isIdle && !this.#statuses.get(inspector)?.isIdle;
    this.#asked.delete(inspector);
    this.#statuses.set(inspector, status);
    const all = this.#processes().flatMap((each) => this.#statuses.get(each)?.addresses ?? []);
    const addresses = [...new Set(all.map(describeAddress))].join(", ");
    this.#lastSeen = this.#clock.now;
    if (addresses !== this.addresses || hasJustBecomeIdle) this.#firstSeen = this.#lastSeen;
    this.addresses = addresses;
  }
}

function describeAddress({ address, port }: AddressInfo): string {
  const host = address.includes(":") ? `[${address}]` : address;
  const isEveryInterface = address === "::" || address === "0.0.0.0";
  return `${host}:${port}${isEveryInterface ? " (every network interface)" : ""}`;
}
