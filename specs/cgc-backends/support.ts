import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, readlinkSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { difference, plainGraph } from "../bridge/oracle.ts";
import { type Backend, type Mode, useBackend } from "../support/backends.ts";
import { PI, startPi } from "../support/pi.ts";
import { processes } from "../support/processes.ts";
import { NODE, Sandbox, until, writeFiles } from "../support/sandbox.ts";

const CART = `from prices import add_up, with_tax


class Cart(Basket):
    def total(self, items):
        return with_tax(add_up(items))


class Basket:
    def empty(self):
        return []
`;

/** A project before and after a rename, a deletion, an addition, and a definition that an untouched file already calls. */
export const BEFORE = {
  "README.md": "# Shop\n",
  "cart.py": CART,
  "prices.py":
    "import json\n\n\ndef add_up(items):\n    return sum(items)\n\n\ndef discount(total):\n    return total\n",
  "old/report.py": "import csv\nfrom prices import add_up\n\n\ndef report(rows):\n    return add_up(rows)\n",
};
export const AFTER = {
  "README.md": "# Shop\n",
  "cart.py": CART,
  "prices.py":
    "import json\n\n\ndef with_tax(total):\n    return total\n\n\ndef add_up(items):\n    return sum(items)\n",
  "web/pay.ts": "export function charge(sum: number) {}\nexport function pay(sum: number) {\n  charge(sum);\n}\n",
};

export function edit(root: string): void {
  rmSync(join(root, "old"), { recursive: true });
  writeFiles(root, AFTER);
}

const PYTHON_FOLDER = join(import.meta.dirname, "python");
const oracles = new Map();

/** What plain cgc gives on Kuzu for these files. It is worked out once for each test file. */
function oracle(files: object): Promise<string[]> {
  const compute = async () => {
    await using box = new Sandbox();
    return await plainGraph(box.folder("shop", files));
  };
  if (!oracles.has(files)) oracles.set(files, compute());
  return oracles.get(files);
}

/** One sandbox on one backend, and all that a test does there. Change `box.env` before the first step. */
export async function setUp(box: Sandbox, backend: Backend, mode: Mode = "global") {
  const { cgc, python, context, offline } = await useBackend(box, backend, mode);
  box.env.PYTHONPATH += `:${PYTHON_FOLDER}`;
  const start = (argv: string[], options: object) => {
    const [command, ...args] = [...offline, ...argv];
    const child = spawn(command, args, { env: box.env, ...options });
    const ended = once(child, "exit");
    box.defer(() => child.kill("SIGTERM") && ended);
    return child;
  };
  let worker: ChildProcess | undefined;
  const step = (name: string) => async (root: string) => {
    worker ??= start([NODE, join(import.meta.dirname, "worker.ts")], {
      stdio: ["ignore", "inherit", "inherit", "ipc"],
    });
    const { promise, resolve, reject } = Promise.withResolvers();
    worker.once("message", resolve).once("exit", reject).send({ step: name, root });
    return await promise.finally(() => worker.off("exit", reject));
  };
  // FalkorDB Lite leaves a temporary folder behind each time that it starts.
  const byHand = () => ({ ...box.env, TMPDIR: box.folder("tmp"), COLUMNS: "10000", PYTHONSAFEPATH: "1" });
  let reader: ChildProcess | undefined;
  let lines: AsyncIterator<string> | undefined;
  /** How each workspace in the database differs from a fresh plain index of those files. */
  const differencesFrom = async (...expected: [files: object, root: string][]) => {
    reader ??= start([python, join(PYTHON_FOLDER, "dumps.py")], { env: byHand(), stdio: ["pipe", "pipe", "inherit"] });
    lines ??= createInterface({ input: reader.stdout })[Symbol.asyncIterator]();
    reader.stdin.write(`${JSON.stringify(expected.map(([, root]) => ({ root, context })))}\n`);
    const graphs = JSON.parse((await lines.next()).value);
    return await Promise.all(expected.map(async ([files], at) => difference(graphs[at], await oracle(files))));
  };

  return {
    check: step("check"),
    parse: step("parse"),
    index: step("index"),
    sync: step("sync"),
    rebuild: step("rebuild"),
    python,
    differencesFrom,
    differenceFrom: async (files: object, root: string) => (await differencesFrom([files, root]))[0],
    /** The user's own cgc, to its end. */
    async cgc(cwd: string, ...args: string[]): Promise<string> {
      const [command, ...rest] = [...offline, cgc, ...args, ...(context ? ["--context", context] : [])];
      return (await promisify(execFile)(command, rest, { cwd, env: byHand() })).stdout;
    },
    /** The user's own `cgc watch`, once it has the database open. */
    async watch(cwd: string) {
      const child = start([cgc, "watch", "."], { cwd, env: { ...byHand(), PYTHONUNBUFFERED: "1" }, detached: true });
      let output = "";
      child.stdout.on("data", (chunk) => (output += chunk));
      child.stderr.resume();
      await until("cgc watch to start", () => /Monitoring|Press Ctrl/.test(output));
      return child;
    },
    pi: (cwd: string, env = {}) => startPi(box, cwd, { bin: [...offline, ...PI], env }),
  };
}

/** The FalkorDB Lite servers of this sandbox. Each works in its database's folder. */
export function serversIn(box: Sandbox): number[] {
  const folderOf = (pid: number): string => {
    try {
      return readlinkSync(`/proc/${pid}/cwd`);
    } catch {
      return "";
    }
  };
  return processes()
    .filter(({ pid, command }) => command.includes("redis-server") && folderOf(pid).startsWith(`${box.root}/`))
    .map(({ pid }) => pid);
}

/** The other end of `python/fuse.py`. Make it before the first step. */
export function fuseIn(box: Sandbox) {
  const folder = box.folder("fuse");
  box.env.FUSE_FOLDER = folder;
  const clear = (): void => {
    for (const name of ["order.json", "statements", "reached"]) rmSync(join(folder, name), { force: true });
  };
  return {
    clear,
    set(order: {
      at?: number | string;
      delayMs?: number;
      victims?: string[];
      interrupts?: boolean;
      early?: boolean;
    }): void {
      clear();
      writeFiles(folder, { "order.json": JSON.stringify(order) });
    },
    reached: (): boolean => existsSync(join(folder, "reached")),
    statements: (): string[] => readFileSync(join(folder, "statements"), "utf8").trimEnd().split("\n"),
  };
}

/** The folder of the embedded databases in global mode. */
export const databasesIn = (box: Sandbox): string => join(box.home, ".codegraphcontext/global/db");
