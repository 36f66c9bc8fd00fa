/** A worker thread's whole life. What it throws ends it, since WebAssembly that has trapped cannot be trusted again. */
import { on } from "node:events";
import { parentPort } from "node:worker_threads";
import type { Dialect } from "../dialect.ts";
import { carryOut, type Job } from "../job.ts";
import { readFacts } from "../syntax/read.ts";
import type { Message } from "../threads.ts";

if (!parentPort) throw new Error("This module runs in a worker thread.");
const port = parentPort;
const send = (message: Message): void => port.postMessage(message);

const jobs: AsyncIterable<Job<Dialect>[]> = on(port, "message");
send("ready");
for await (const [job] of jobs) {
  if (job) send(await carryOut(job, readFacts));
}
