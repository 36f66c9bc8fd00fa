/** Talks JSON lines to one bridge process. */
import { join } from "node:path";
import { createInterface } from "node:readline";
import { z } from "zod";
import type { Child } from "../process/runner.ts";
import { databaseFault, type Fault, fallbackFault, unprovenFault } from "./faults.ts";
import { type Cancelled, lastWords } from "./output.ts";

export const BRIDGE_FOLDER = join(import.meta.dirname, "bridge");

const progressSchema = z.object({ phase: z.string(), done: z.number(), total: z.number() });
export type Progress = z.infer<typeof progressSchema>;

const lineSchema = z.object({
  id: z.number(),
  progress: progressSchema.optional(),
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

/** `code` is the bridge's own, or `cancelled`, `timeout` or `crashed` when the process ended without an answer. */
export class BridgeError extends Error {
  override readonly name = "BridgeError";
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }

  /** The same reading that cgc's command line would have given. */
  get reading(): Fault | Cancelled {
    if (this.code === "cancelled") return { kind: "cancelled" };
    if (this.code === "fallback") return fallbackFault(this.message);
    return (this.code === "database" && databaseFault(this.message)) || unprovenFault(this.message);
  }
}

export interface RequestOptions {
  /** Aborting ends the process, since the bridge serves one request at a time. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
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
      const code = outcome.kind === "cancelled" || outcome.kind === "timeout" ? outcome.kind : "crashed";
      const why = code === "crashed" ? lastWords({ ...outcome, stdout: "" }) : code;
      this.#ended = new BridgeError(
        code,
        code === "timeout" ? "the bridge ran out of time" : `the bridge ended: ${why}`,
      );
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
    else this.#child.stdin.write(`${JSON.stringify({ id, op, ...body })}\n`);
    try {
      const result = schema.safeParse(await request.promise);
      if (result.success) return result.data;
      throw new BridgeError("failed", `the bridge's answer to ${op} is not as expected`);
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

  #receive(text: string): void {
    const line = readBridgeLine(text);
    const request = line && this.#waiting.get(line.id);
    if (!line || !request) return;
    if (line.progress) request.onProgress?.(line.progress);
    else if (line.error) request.reject(new BridgeError(line.error.code, line.error.message));
    else request.resolve(line.result);
  }
}
