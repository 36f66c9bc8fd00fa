/** Writes one request on the given socket, and keeps the response as it arrives. Redirects are not followed. */
import { request as httpRequest } from "node:http";
import type { Socket } from "node:net";
import { finished } from "node:stream/promises";
import { messageOf } from "../../text.ts";
import type { DeclaredRequest } from "../declaration.ts";
import { TraceError } from "../errors.ts";

const KEEP_BYTES = 64 * 1024;

export interface HttpResponse {
  status: string;
  headers: [name: string, value: string][];
  /** The start of the body. */
  head: Buffer[];
  bytes: number;
  complete: boolean;
}

export class Exchange {
  response: HttpResponse | undefined;
  readonly done: Promise<void>;

  constructor(socket: Socket, { method, path, headers, body }: DeclaredRequest) {
    // Node gives the body of a GET no length of its own accord, and the server would read it as a second request.
    const length = body ? { "content-length": Buffer.byteLength(body) } : {};
    const all = { host: `localhost:${socket.remotePort}`, ...headers, ...length, connection: "close" };
    this.done = new Promise<void>((resolve, reject) => {
      const request = httpRequest({ method, path, headers: all, createConnection: () => socket }, (incoming) => {
        const { statusCode, statusMessage, rawHeaders } = incoming;
        const response: HttpResponse = {
          status: `${statusCode} ${statusMessage}`.trim(),
          headers: pairsOf(rawHeaders),
          head: [],
          bytes: 0,
          complete: false,
        };
        this.response = response;
        incoming.on("data", (chunk: Buffer) => {
          if (response.bytes < KEEP_BYTES) response.head.push(chunk);
          response.bytes += chunk.length;
        });
        finished(incoming).then(() => {
          response.complete = true;
          resolve();
        }, reject);
      });
      request.on("error", reject).end(body);
    }).catch((error) => {
      throw new TraceError("REQUEST_FAILED", `The request was sent, but no whole response came: ${messageOf(error)}.`);
    });
  }
}

/** Node lists names and values alternately. */
function pairsOf(rawHeaders: string[]): HttpResponse["headers"] {
  const pairs: HttpResponse["headers"] = [];
  for (let at = 0; at < rawHeaders.length; at += 2) pairs.push([rawHeaders[at] ?? "", rawHeaders[at + 1] ?? ""]);
  return pairs;
}

/** Says how far a request got. The status is the server's own text, and is not yet redacted. */
export function outcomeOf(exchange: Exchange | undefined): string {
  if (!exchange) return "not sent";
  return exchange.response ? `responded ${exchange.response.status}` : "sent, no response observed";
}
