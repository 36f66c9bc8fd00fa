/** Peak memory of everything that runs in a folder, read from Linux's /proc. */
import { readdirSync, readFileSync, readlinkSync } from "node:fs";

const SAMPLE_MS = 200;

/** By working folder and not by descent, because a FalkorDB Lite server leaves the process tree that started it. */
function residentMegabytes(folder: string): number {
  let kilobytes = 0;
  for (const pid of readdirSync("/proc").filter((name) => /^\d+$/.test(name))) {
    try {
      if (!readlinkSync(`/proc/${pid}/cwd`).startsWith(folder)) continue;
      const status = readFileSync(`/proc/${pid}/status`, "utf8");
      // Node stands in for Pi, which runs whoever does the indexing.
      if (!/^Name:\s+(node|MainThread)/.test(status)) kilobytes += Number(/VmRSS:\s+(\d+)/.exec(status)?.[1] ?? 0);
    } catch {
      // It ended in between, or is another user's.
    }
  }
  return kilobytes / 1024;
}

export async function withPeakMemory<T>(folder: string, work: () => Promise<T>): Promise<T & { megabytes: number }> {
  let megabytes = 0;
  const sampler = setInterval(() => {
    megabytes = Math.max(megabytes, residentMegabytes(folder));
  }, SAMPLE_MS);
  try {
    return { ...(await work()), megabytes };
  } finally {
    clearInterval(sampler);
  }
}
