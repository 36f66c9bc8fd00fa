/** The WebSocket to a process's inspector. */
import { connect, type Socket } from "node:net";
import { WebSocket } from "ws";

const UNLIMITED = 0;

export class InspectorSocket {
  readonly opened: Promise<void>;
  readonly closed: Promise<void>;
  readonly #webSocket: WebSocket;
  #tcp: Socket | undefined;

  constructor(url: URL, onMessage: (text: string) => void) {
    const webSocket = new WebSocket(url, {
      // A connection of our own never goes through Pi's HTTP proxy, which would learn the inspector's secret address.
      createConnection: () => {
        this.#tcp = connect({ host: url.hostname, port: Number(url.port), noDelay: true });
        return this.#tcp;
      },
      // The inspector sends a script's source, or a string, in one message whatever its size.
      maxPayload: UNLIMITED,
      perMessageDeflate: false,
      skipUTF8Validation: true,
    });
    webSocket.on("message", (data) => onMessage(data.toString()));
    webSocket.on("error", () => {}); // `close` follows.
    this.opened = new Promise((resolve) => webSocket.once("open", resolve));
    this.closed = new Promise((resolve) => webSocket.once("close", () => resolve()));
    this.#webSocket = webSocket;
  }

  /** Texts go out in order, and wait for the socket to open. */
  send(text: string): void {
    void this.opened.then(() => this.#write(text));
  }

  close(): void {
    this.#webSocket.terminate();
  }

  #write(text: string): void {
    // Thousands of commands can be sent at once, and a write for each would cost more than the command does.
    this.#tcp?.cork();
    process.nextTick(() => this.#tcp?.uncork());
    this.#webSocket.send(text);
  }
}
