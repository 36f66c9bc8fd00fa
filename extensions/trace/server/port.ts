/** Who is on the declared port. Nothing here writes a byte to it. */
import { connect, type Socket } from "node:net";
import { addAbortSignal } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { portOwner } from "../../process/port-owner.ts";
import type { Runner } from "../../process/runner.ts";
import type { ServerClock } from "../clock.ts";
import type { Inspector } from "../debug/inspector.ts";
import { TraceError } from "../errors.ts";

const LOOPBACK = ["127.0.0.1", "::1"];
const POLL_MS = 10;

export interface Connection {
  socket: Socket;
  /** The session on the process that holds its other end. */
  owner: Inspector;
}

function dial(host: string, port: number): Promise<Socket | undefined> {
  return new Promise((resolve) => {
    const socket = connect({ host, port, timeout: 2000 });
    const giveUp = (): void => resolve(void socket.destroy());
    socket.on("error", giveUp).once("timeout", giveUp);
    // With nobody listening, the kernel can pick the very port that we dial, and connect us to ourselves.
    socket.once("connect", () => (socket.localPort === port ? giveUp() : resolve(socket.setTimeout(0))));
  });
}

export async function isInUse(port: number): Promise<boolean> {
  const sockets = await Promise.all(LOOPBACK.map((host) => dial(host, port)));
  return sockets.filter((socket) => socket?.destroy()).length > 0;
}

/** Polls, at first eagerly, until `check` holds. False once `giveUp` does. */
export async function poll(check: () => Promise<boolean | undefined>, giveUp: () => boolean): Promise<boolean> {
  for (let wait = 1; !(await check()); await sleep(Math.min(wait++, POLL_MS))) if (giveUp()) return false;
  return true;
}

/** Says who is on the port, unless it is free within `ms`. */
export async function describeOccupant(runner: Runner, port: number, ms = 0): Promise<string | undefined> {
  const due = Date.now() + ms;
  const isFree = async (): Promise<boolean> => !(await isInUse(port));
  if (await poll(isFree, () => Date.now() >= due)) return undefined;
  return `Port ${port} is in use by ${(await portOwner(runner, port)) ?? "another process"}`;
}

/** A connection whose other end a process of the server's holds. The proof is of this socket, so the request must use it. */
export async function connectOwned(
  processes: () => Inspector[],
  port: number,
  clock: ServerClock,
  ms: number,
): Promise<Connection> {
  let reached = false;
  for (const host of LOOPBACK) {
    clock.runEnded.throwIfAborted();
    const socket = await dial(host, port);
    if (!socket) continue;
    reached = true;
    addAbortSignal(clock.runEnded, socket);
    const ends = JSON.stringify(`${host} ${port} ${socket.localAddress} ${socket.localPort}`);
    const proof = `process._getActiveHandles().some((each) =>
      [each.localAddress, each.localPort, each.remoteAddress, each.remotePort].join(" ").replaceAll("::ffff:", "") === ${ends})`;
    const due = clock.now + ms;
    const giveUp = (): boolean => socket.destroyed || clock.runEnded.aborted || clock.now > due;
    const owner = await findOwner(processes, proof, giveUp);
    clock.runEnded.throwIfAborted();
    if (owner) return { socket, owner };
    socket.destroy();
  }
  const found = reached ? "No traced process accepted our connection to" : "Nothing listens any more on";
  throw new TraceError("LISTENER_NOT_OWNED", `${found} port ${port}, so nothing was sent on it.`);
}

/** A connection shows among a process's handles only once that has accepted it, so each is asked again and again. */
async function findOwner(
  processes: () => Inspector[],
  proof: string,
  giveUp: () => boolean,
): Promise<Inspector | undefined> {
  let owner: Inspector | undefined;
  const asked = new Set<Inspector>();
  const ask = async (inspector: Inspector): Promise<void> => {
    asked.add(inspector);
    // A process that cannot be inspected has proven nothing.
    if (await inspector.evaluate<boolean>(proof).catch(() => false)) owner ??= inspector;
    asked.delete(inspector);
  };
  const hasOwner = async (): Promise<boolean> => {
    if (owner) return true;
    for (const inspector of processes().filter((each) => !asked.has(each))) void ask(inspector);
    return false;
  };
  await poll(hasOwner, giveUp);
  return owner;
}
