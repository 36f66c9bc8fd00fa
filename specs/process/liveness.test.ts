import { expect, test } from "bun:test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { isGroupAlive, parseStat } from "../../extensions/process/liveness.ts";
import { isAlive } from "../support/processes.ts";
import { PYTHON, Sandbox, until } from "../support/sandbox.ts";

const stat = (state: string, threads: number) =>
  `7 (a) b) ${state} 1 7 7 0 -1 0 0 0 0 0 0 0 0 0 20 0 ${threads} 0 4242 0 0`;

test.each([
  ["S", 1, false],
  ["Z", 3, false],
  ["Z", 1, true],
  ["X", 1, true],
  ["X", 0, true],
])("state %s with %d threads has ended: %p", (state, threads, isZombie) => {
  expect(parseStat(stat(state, threads))).toEqual({ isZombie, group: 7, started: "4242" });
});

const ENDS_ITS_FIRST_THREAD = `import ctypes, sys, threading
threading.Thread(target=sys.stdin.read).start()
ctypes.CDLL(None).pthread_exit(None)`;

test.if(process.platform === "linux")("on Linux a process lives until its last thread ends", async () => {
  await using box = new Sandbox();
  const child = spawn(PYTHON, ["-c", ENDS_ITS_FIRST_THREAD], { detached: true });
  box.defer(() => child.kill("SIGKILL"));
  const seenAlive = () => ({ byProduct: isGroupAlive(child.pid), byTests: isAlive(child.pid) });
  await until("its first thread to end", () => readFileSync(`/proc/${child.pid}/stat`, "utf8").includes(") Z "));
  expect(seenAlive()).toEqual({ byProduct: true, byTests: true });

  child.kill("SIGKILL");
  await once(child, "exit");
  expect(seenAlive()).toEqual({ byProduct: false, byTests: false });
});
