/** A test that needs tmux. Without it, the test is skipped and says so. */
import { test } from "bun:test";
import { spawnSync } from "node:child_process";

const hasTmux = spawnSync("tmux", ["-V"]).status === 0;

export function terminalTest(title: string, body: () => Promise<void>): void {
  if (!hasTmux) console.warn(`Left out: "${title}". To include it, install tmux.`);
  test.skipIf(!hasTmux)(title, body);
}
