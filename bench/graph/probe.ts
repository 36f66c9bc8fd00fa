/** Loaded into the measured Pi. `/probe` reports its memory, and its event loop's longest stall since the last report. */
import { monitorEventLoopDelay } from "node:perf_hooks";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

export interface Reading {
  rssMb: number;
  peakMb: number;
  stallMs: number;
}

export default function probe(pi: ExtensionAPI): void {
  const delay = monitorEventLoopDelay({ resolution: 5 });
  delay.enable();
  pi.registerCommand("probe", {
    async handler(_args, ctx) {
      const reading: Reading = {
        rssMb: process.memoryUsage.rss() / 2 ** 20,
        peakMb: process.resourceUsage().maxRSS / 2 ** 10,
        stallMs: delay.max / 1e6,
      };
      delay.reset();
      ctx.ui.notify(JSON.stringify(reading));
    },
  });
}
