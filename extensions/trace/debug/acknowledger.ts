/**
 * Avoids a stall of 40 ms. The inspector holds each message back until TCP has acknowledged the one before (Nagle's
 * algorithm), and TCP delays that while we have nothing to send. A command that does nothing carries it at once.
 */

/** Our other commands count from 1. */
export const NO_OP_ID = 0;
const NO_OP = JSON.stringify({ id: NO_OP_ID, method: "Runtime.getIsolateId" });
/** Each no-op interrupts the server, so they are frequent only just after a command, when more messages are likely. */
const DELAY_MS = { afterCommand: 1, otherwise: 8 };
const AFTER_COMMAND_MS = 10;
/** The reply to a no-op needs acknowledging too, so no-ops go on until no other message has come for this long. */
const SILENCE_MS = 50;

export class Acknowledger {
  readonly #send: (text: string) => void;
  readonly #stopped = Promise.withResolvers<void>();
  #isStopping = false;
  #unansweredNoOps = 0;
  #lastCommandAt = 0;
  #lastMessageAt = 0;
  #lastNoOpAt = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(send: (text: string) => void) {
    this.#send = send;
  }

  /** A command carries the acknowledgement as well as a no-op does. */
  onCommand(): void {
    this.#lastCommandAt = performance.now();
    this.#cancelNoOp();
  }

  onMessage(): void {
    this.#lastMessageAt = performance.now();
    this.#scheduleNoOp();
  }

  onNoOpReply(): void {
    this.#unansweredNoOps--;
    if (this.#isStopping && this.#unansweredNoOps === 0) this.#stopped.resolve();
    const holdsBackReply = this.#lastCommandAt > this.#lastNoOpAt;
    const isSilent = performance.now() - this.#lastMessageAt > SILENCE_MS;
    if (holdsBackReply) this.#sendNoOp();
    else if (!isSilent) this.#scheduleNoOp();
  }

  /** Sends no more no-ops. Settles once all of them have been answered. */
  stop(): Promise<void> {
    this.#isStopping = true;
    if (this.#unansweredNoOps === 0) this.#stopped.resolve();
    return this.#stopped.promise;
  }

  #scheduleNoOp(): void {
    const isAfterCommand = performance.now() - this.#lastCommandAt < AFTER_COMMAND_MS;
    this.#timer ??= setTimeout(() => this.#sendNoOp(), isAfterCommand ? DELAY_MS.afterCommand : DELAY_MS.otherwise);
  }

  #cancelNoOp(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #sendNoOp(): void {
    this.#cancelNoOp();
    if (this.#isStopping) return;
    this.#lastNoOpAt = performance.now();
    this.#unansweredNoOps++;
    this.#send(NO_OP);
  }
}
