/** Finds out who is on the declared port. Nothing here writes a byte to it. */
import { connect, type Socket } from "node:net";
import { addAbortSignal } from "node:stream";
import { portOwner } from "../../process/port-owner.ts";
import type { Runner } from "../../process/runner.ts";
import type { ServerClock } from "../clock.ts";
import type { Inspector } from "../debug/inspector.ts";
import { TraceError } from "../errors.ts";
import { poll } from "./poll.ts";

const LOOPBACK = ["127.0.0.1", "::1"];
const CONNECT_MS = 2000;

export interface Connection {
  socket: Socket;
  /** The session on the process that holds its other end. */
  owner: Inspector;
}

function dial(host: string, port: number): Promise<Socket | undefined> {
  return new Promise((resolve) => {
    const socket = connect({ host, port, timeout: CONNECT_MS });
    const giveUp = (): void => {
      socket.destroy();
      resolve(undefined);
    };
    socket.on("error", giveUp).once("timeout", giveUp);
    socket.once("connect", () => {
      // With nobody listening, the kernel can pick the very port that we dial, and connect us to ourselves.
      const isOurselves = socket.localPort === port;
      if (isOurselves) giveUp();
      else resolve(socket.setTimeout(0));
    });
  });
}

export async function isInUse(port: number): Promise<boolean> {
  const sockets = await Promise.all(LOOPBACK.map((host) => dial(host, port)));
  for (const socket of sockets) socket?.destroy();
  return sockets.some((socket) => socket !== undefined);
}

/** Says who is on the port, unless it is free within `ms`. */
export async function describeOccupant(runner: Runner, port: number, ms = 0): Promise<string | undefined> {
  const due = Date.now() + ms;
  const isFree = async (): Promise<boolean> => !(await isInUse(port));
  if (await poll(isFree, () => Date.now() >= due)) return undefined;
  return `Port ${port} is in use by ${(await portOwner(runner, port)) ?? "another process"}`;
}

/** Connects, and proves that a traced process holds the other end. The proof covers only this socket. */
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

/** A connection shows among a process's handles only after it is accepted, so each process is asked repeatedly. */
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
