/** Loaded beside the product, to report from inside Pi what a leak would make grow. */
import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

export interface Vitals {
  heapMb: number;
  listeners: number;
  descriptors: number;
}

export default function vitals(pi: ExtensionAPI): void {
  pi.registerCommand("vitals", {
    description: "Heap, process listeners and open descriptors",
    async handler(_args, ctx) {
      // Finalizers run between collections, and free more.
      for (let round = 0; round < 3; round++) await sleep(50).then(() => globalThis.gc?.());
      const now: Vitals = {
        heapMb: Math.round(process.memoryUsage().heapUsed / 1e5) / 10,
        listeners: process.eventNames().reduce((sum, name) => sum + process.listenerCount(name), 0),
        descriptors: readdirSync("/dev/fd").length,
      };
      ctx.ui.notify(`vitals ${JSON.stringify(now)}`);
    },
  });
}
