/** Who is on the declared port. Nothing here writes a byte to it. */
import { type AddressInfo, connect, type Socket } from "node:net";
import { addAbortSignal } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { occupantOf } from "../../process/occupant.ts";
import type { Runner } from "../../process/runner.ts";
import type { Inspector } from "../debug/inspector.ts";
import { TraceError } from "../errors.ts";
import { type ServerClock, seconds } from "../time.ts";

const LOOPBACK = ["127.0.0.1", "::1"];
const POLL_MS = 10;
/** A server that is blocked in native code answers no question. */
const ASK_MS = 5000;
const LISTENERS = `process._getActiveHandles()
  .filter((handle) => handle.listening).map((server) => server.address()).filter((address) => address?.port)`;

function dial(host: string, port: number): Promise<Socket | undefined> {
  return new Promise((resolve) => {
    const socket = connect({ host, port, timeout: 2000 });
    const giveUp = (): void => resolve(void socket.destroy());
    socket.on("error", giveUp).once("timeout", giveUp);
    // With nobody listening, the kernel can pick the very port that we dial, and connect us to ourselves.
    socket.once("connect", () => (socket.localPort === port ? giveUp() : resolve(socket.setTimeout(0))));
  });
}

async function isInUse(port: number): Promise<boolean> {
  const sockets = await Promise.all(LOOPBACK.map((host) => dial(host, port)));
  return sockets.filter((socket) => socket?.destroy()).length > 0;
}

/** Polls, at first eagerly, until `check` holds. False once `giveUp` does. */
async function poll(check: () => Promise<boolean | undefined>, giveUp: () => boolean): Promise<boolean> {
  for (let wait = 1; !(await check()); await sleep(Math.min(wait++, POLL_MS))) if (giveUp()) return false;
  return true;
}

/** Says who is on the port, unless it is free within `ms`. */
export async function occupancy(runner: Runner, port: number, ms = 0): Promise<string | undefined> {
  const due = Date.now() + ms;
  const isFree = async (): Promise<boolean> => !(await isInUse(port));
  if (await poll(isFree, () => Date.now() >= due)) return undefined;
  return `Port ${port} is in use by ${(await occupantOf(runner, port)) ?? "another process"}`;
}

/** Waits for the port to accept connections. Returns where the launched process itself is bound to it, if it is. */
export async function awaitListener(
  inspector: Inspector,
  port: number,
  clock: ServerClock,
  ms: number,
): Promise<string[]> {
  const due = clock.now + ms;
  const accepts = (): Promise<boolean> => isInUse(port);
  const listens = await poll(accepts, () => clock.runEnded.aborted || clock.now > due);
  const all = (await clock.within(ASK_MS, inspector.evaluate<AddressInfo[]>(LISTENERS))) ?? [];
  if (listens) return all.filter((each) => each.port === port).map(show);
  const elsewhere = all.length > 0 ? ` It listens on ${all.map(show).join(", ")}.` : "";
  throw new TraceError(
    "SERVER_NOT_LISTENING",
    `Nothing listened on loopback port ${port} within ${seconds(ms)}.${elsewhere}`,
  );
}

function show({ address, port }: AddressInfo): string {
  const everywhere = address === "::" || address === "0.0.0.0";
  return `${address.includes(":") ? `[${address}]` : address}:${port}${everywhere ? " (every network interface)" : ""}`;
}

/** A connection whose other end the launched process holds. The proof is of this socket, so the request must use it. */
export async function connectOwned(
  inspector: Inspector,
  port: number,
  clock: ServerClock,
  ms: number,
): Promise<Socket> {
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
    // The connection shows among the server's handles only once it has accepted it.
    const due = clock.now + ms;
    const isOwned = (): Promise<boolean | undefined> => clock.within(ms, inspector.evaluate<boolean>(proof));
    if (await poll(isOwned, () => socket.destroyed || clock.now > due)) return socket;
    socket.destroy();
  }
  const found = reached ? "The launched process did not accept our connection to" : "Nothing listens any more on";
  throw new TraceError("LISTENER_NOT_OWNED", `${found} port ${port}, so nothing was sent.`);
}
