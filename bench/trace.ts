/** A whole trace through real Pi, against starting the same server, sending the same request and stopping it. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { get } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort, type Kind, stopAt, writeService } from "../specs/cgc-request-trace/servers.ts";
import { type Pi, startPi } from "../specs/support/pi.ts";
import { NODE, Sandbox } from "../specs/support/sandbox.ts";
import { duration, type Figure, median, time } from "./suite.ts";

const ROUNDS = 9;
const PATH = "/orders/7";
const KINDS: Kind[] = [
  { framework: "express", form: "plain", format: "commonjs" },
  { framework: "fastify", form: "plain", format: "module" },
  { framework: "hono", form: "stripped", format: "module" },
  { framework: "express", form: "tsx", format: "module" },
  { framework: "express", form: "tsc", format: "commonjs" },
];

async function untraced(args: string[], cwd: string, env: NodeJS.ProcessEnv, port: number): Promise<void> {
  const server = spawn(NODE, args, { cwd, env, stdio: "ignore" });
  const exited = once(server, "exit");
  const ask = (): Promise<string | undefined> =>
    once(get({ host: "127.0.0.1", port, path: PATH, agent: false }), "response").then(
      ([response]) => text(response),
      () => undefined,
    );
  while (!(await ask())) {
    if (server.exitCode !== null) throw new Error(`${args.join(" ")} exited before it answered`);
    await sleep(10);
  }
  server.kill();
  await exited;
}

/** From the tool's start to its end, which leaves out the scripted model's turns. */
async function traced(pi: Pi, args: object): Promise<number> {
  const from = pi.events.length;
  const result = pi.callTool("trace_request", args);
  await pi.waitFor("the tool's start", ({ type }) => type === "tool_execution_start", from);
  const ms = await time(() => pi.waitFor("the tool's end", ({ type }) => type === "tool_execution_end", from));
  const report = (await result).text;
  if (!/responded 200[\s\S]*hit 1 time[\s\S]*hit 1 time/.test(report)) throw new Error(report);
  return ms;
}

export default async function* trace(): AsyncIterable<Figure> {
  const box = new Sandbox();
  try {
    for (const kind of KINDS) {
      const name = `${kind.framework}, ${kind.form}, ${kind.format}`;
      const [folder, port] = [box.folder(name), await freePort()];
      const { entry, server, price } = writeService(folder, kind, port);
      const stops = [stopAt(folder, server, "handler"), stopAt(folder, price, "lazy")];
      const pi = await startPi(box, folder, { env: { CGC_LIFECYCLE_ENABLED: "false" } });
      const args = kind.form === "tsx" ? ["--import", "tsx", entry] : [entry];
      const plain: number[] = [];
      const whole: number[] = [];
      for (let round = 0; round <= ROUNDS; round++) {
        plain.push(await time(() => untraced(args, folder, box.env, port)));
        whole.push(await traced(pi, { action: "start", entry, port, request: { method: "GET", path: PATH }, stops }));
      }
      await pi.stop();
      // The first round fills the caches of tsx and of Pi's loader.
      const [tracedMs, plainMs] = [median(whole.slice(1)), median(plain.slice(1))];
      const basis = `${duration(tracedMs)} against ${duration(plainMs)}`;
      yield {
        name: `trace with two stops against untraced: ${name}`,
        value: tracedMs / plainMs,
        unit: "x",
        atMost: 2.5,
        basis,
      };
    }
  } finally {
    await box.close();
  }
}
