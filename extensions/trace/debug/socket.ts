/**
 * The part of WebSocket that Node's inspector speaks: whole text frames, on loopback. The built-in client would go
 * through the HTTP proxy that Pi is set to, handing it the inspector's address, and could not hurry the server along.
 */
import { randomBytes } from "node:crypto";
import { connect, type Socket } from "node:net";

/** How each of our frames starts: final, text, masked, and the upper half of a 64-bit length. */
const PREFIX = Buffer.from([0x81, 0xff, 0, 0, 0, 0]);
const TEXT = 0x81;

export class InspectorSocket {
  readonly opened: Promise<void>;
  readonly closed: Promise<void>;
  readonly #socket: Socket;
  #chunks: Buffer[] = [];
  #buffered = 0;
  #needed = 0;
  #prefixSent = 0;

  constructor(url: URL, onMessage: (text: string) => void) {
    const socket = connect({ host: url.hostname, port: Number(url.port), noDelay: true });
    this.#socket = socket;
    const key = randomBytes(16).toString("base64");
    const headers = [`Host: ${url.host}`, "Connection: Upgrade", "Upgrade: websocket", `Sec-WebSocket-Key: ${key}`];
    socket.write(`GET ${url.pathname} HTTP/1.1\r\n${headers.join("\r\n")}\r\n\r\n`);
    socket.on("error", () => {}); // `close` follows.
    this.closed = new Promise((resolve) => socket.once("close", () => resolve()));
    // The server answers the upgrade in one write, and says nothing more until it is asked.
    this.opened = new Promise((resolve) => {
      socket.once("data", () => {
        socket.on("data", (chunk: Buffer) => this.#receive(chunk, onMessage));
        resolve();
      });
    });
  }

  send(text: string): void {
    const payload = Buffer.from(text);
    const lengthAndMask = Buffer.alloc(8);
    lengthAndMask.writeUInt32BE(payload.length);
    // Thousands of commands can be sent in one turn, and a write for each would cost more than the command.
    this.#socket.cork();
    process.nextTick(() => this.#socket.uncork());
    this.#socket.write(Buffer.concat([PREFIX.subarray(this.#prefixSent), lengthAndMask, payload]));
    this.#prefixSent = 0;
  }

  /**
   * The inspector holds each message back until TCP has acknowledged the last, and with nothing to send that takes
   * 40 ms. One byte of our next frame carries the acknowledgement at once. False when no such byte is left.
   */
  acknowledge(): boolean {
    if (this.#prefixSent === PREFIX.length) return false;
    this.#socket.write(PREFIX.subarray(this.#prefixSent, ++this.#prefixSent));
    return true;
  }

  close(): void {
    this.#socket.destroy();
  }

  #receive(chunk: Buffer, onMessage: (text: string) => void): void {
    this.#chunks.push(chunk);
    this.#buffered += chunk.length;
    if (this.#buffered < this.#needed) return;
    let data = Buffer.concat(this.#chunks);
    let frame = measure(data);
    for (; frame.end <= data.length; frame = measure(data)) {
      if (data[0] === TEXT) onMessage(data.toString("utf8", frame.start, frame.end));
      data = data.subarray(frame.end);
    }
    this.#chunks = [data];
    this.#buffered = data.length;
    this.#needed = frame.end;
  }
}

/** Where the first frame's payload lies. While its header is incomplete, `end` is the header's. */
function measure(data: Buffer): { start: number; end: number } {
  const short = (data[1] ?? 0) & 0x7f;
  const start = short === 127 ? 10 : short === 126 ? 4 : 2;
  if (data.length < start) return { start, end: start };
  return { start, end: start + (short === 127 ? data.readUInt32BE(6) : short === 126 ? data.readUInt16BE(2) : short) };
}
