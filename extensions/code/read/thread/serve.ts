/** A worker thread's whole life. What it throws ends it, since WebAssembly that has trapped cannot be trusted again. */
import { on } from "node:events";
import { parentPort } from "node:worker_threads";
import type { Dialect } from "../dialect.ts";
import type { FileFacts } from "../facts.ts";
import { type ReadJob, runReadJob } from "../job.ts";
import { readFacts } from "../syntax/read.ts";
import type { ThreadMessage } from "../threads.ts";

/** A tree can take 200 times the room of its source, and WebAssembly's memory never shrinks. */
const BLOATING_LENGTH = 512 * 1024;

if (!parentPort) throw new Error("This module runs in a worker thread.");
const port = parentPort;
const send = (message: ThreadMessage): void => port.postMessage(message);

let isBloated = false;

function parse(dialect: Dialect, source: string): Promise<FileFacts> {
  isBloated ||= source.length > BLOATING_LENGTH;
  return readFacts(dialect, source);
}

const jobs: AsyncIterable<ReadJob<Dialect>[]> = on(port, "message");
send("ready");
for await (const [job] of jobs) {
  if (job) send({ outcome: await runReadJob(job, parse), isBloated });
}
