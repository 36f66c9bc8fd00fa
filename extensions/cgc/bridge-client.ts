/** Talks JSON lines to one bridge process. */
import { join } from "node:path";
import { createInterface } from "node:readline";
import { z } from "zod";
import type { Child, Outcome } from "../process/runner.ts";
import { briefMessage, type Fault, failedStartFault } from "./faults.ts";
import { type Cancelled, failureReason, wasKilled } from "./output.ts";

export const BRIDGE_FOLDER = join(import.meta.dirname, "bridge");

const progressSchema = z.object({ phase: z.string(), done: z.number(), total: z.number() });
export type Progress = z.infer<typeof progressSchema>;

const lineSchema = z.object({
  id: z.number(),
  progress: progressSchema.optional(),
  /** The bridge is about to open the database for writing, and waits for a line from us. */
  ready: z.literal(true).optional(),
  result: z.unknown().optional(),
  error: z.object({ code: z.string(), message: z.string() }).optional(),
});

export function readBridgeLine(line: string): z.infer<typeof lineSchema> | undefined {
  try {
    return lineSchema.parse(JSON.parse(line));
  } catch {
    return undefined; // Not ours: a `sitecustomize` or a shim can print before the bridge claims stdout.
  }
}

/** `code` is the bridge's own, or `cancelled`, `timeout`, `killed` or `crashed` when the process ended without an answer. */
export class BridgeError extends Error {
  override readonly name = "BridgeError";
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }

  /** Whether the process ended without an answer, and not because we ended it. */
  get died(): boolean {
    return this.code === "crashed" || this.code === "killed";
  }

  /** The same reading that cgc's command line would have given. */
  get reading(): Fault | Cancelled {
    const detail = briefMessage(this.message);
    switch (this.code) {
      case "cancelled":
      case "locked":
        return { kind: this.code };
      case "permissions":
      case "configuration":
      case "server":
        return { kind: "unavailable", cause: this.code, detail };
      case "fallback":
        return failedStartFault(this.message);
      case "damaged":
        return { kind: "damaged", opens: true, detail };
      case "unopenable":
        return { kind: "damaged", opens: false, detail };
      case "killed":
        return { kind: "inconclusive", detail, killed: true };
      default:
        return { kind: "inconclusive", detail };
    }
  }
}

function endedError(outcome: Outcome): BridgeError {
  if (outcome.kind === "timeout") return new BridgeError("timeout", "cgc's Python ran out of time");
  if (outcome.kind === "cancelled") return new BridgeError("cancelled", "cgc's Python was stopped");
  const why = failureReason({ ...outcome, stdout: "" });
  return new BridgeError(wasKilled(outcome) ? "killed" : "crashed", `cgc's Python gave no answer: ${why}`);
}

export interface RequestOptions {
  /** Aborting ends the process, since the bridge serves one request at a time. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Runs once all that needs no database is done. The bridge writes nothing until this has succeeded. */
  beforeWrite?(): Promise<void>;
}

export class Bridge {
  readonly #child: Child;
  readonly #waiting = new Map<number, PromiseWithResolvers<unknown> & RequestOptions>();
  #requests = 0;
  #ended: BridgeError | undefined;

  constructor(child: Child) {
    this.#child = child;
    createInterface({ input: child.stdout }).on("line", (line) => this.#receive(line));
    void child.ended.then((outcome) => {
      this.#ended = endedError(outcome);
      for (const request of this.#waiting.values()) request.reject(this.#ended);
    });
  }

  get alive(): boolean {
    return this.#ended === undefined;
  }

  /** Rejects with a `BridgeError`. */
  async request<T>(op: string, body: object, schema: z.ZodType<T>, options: RequestOptions = {}): Promise<T> {
    if (this.#ended) throw this.#ended;
    const id = ++this.#requests;
    const request = { ...Promise.withResolvers<unknown>(), ...options };
    const stop = (): unknown => this.#child.stop();
    this.#waiting.set(id, request);
    options.signal?.addEventListener("abort", stop);
    if (options.signal?.aborted) stop();
    else this.#child.stdin.write(`${JSON.stringify({ id, op, handshake: !!options.beforeWrite, ...body })}\n`);
    try {
      const result = schema.safeParse(await request.promise);
      if (result.success) return result.data;
      throw new BridgeError("failed", `the answer of cgc's Python to ${op} is not as expected`);
    } finally {
      this.#waiting.delete(id);
      options.signal?.removeEventListener("abort", stop);
    }
  }

  /** Resolves once the process has gone, and with it any hold on the database. */
  async close(): Promise<void> {
    this.#child.stdin.end();
    await this.#child.ended;
  }

  /** Ends the process, whatever it is doing. */
  async stop(): Promise<void> {
    await this.#child.stop();
  }

  #receive(text: string): void {
    const line = readBridgeLine(text);
    const request = line && this.#waiting.get(line.id);
    if (!line || !request) return;
    if (line.progress) request.onProgress?.(line.progress);
    else if (line.ready) request.beforeWrite?.().then(() => this.#child.stdin.write("{}\n"), request.reject);
    else if (line.error) request.reject(new BridgeError(line.error.code, line.error.message));
    else request.resolve(line.result);
  }
}
