/** A whole trace through real Pi, against starting the same server, sending the same request and stopping it. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { get } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort, type Kind, link, stopAt, writeService } from "../specs/cgc-request-trace/servers.ts";
import { type Pi, startPi } from "../specs/support/pi.ts";
import { type Files, NODE, Sandbox, writeFiles } from "../specs/support/sandbox.ts";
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
const LARGE = { modules: 300, functions: 10 };

interface Case {
  name: string;
  folder: string;
  entry: string;
  port: number;
  /** Node's, for the untraced start. */
  flags?: string[];
  stops?: string[];
}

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
async function traced(pi: Pi, args: object): Promise<{ ms: number; report: string }> {
  const from = pi.events.length;
  const result = pi.callTool("trace_request", args);
  await pi.waitFor("the tool's start", ({ type }) => type === "tool_execution_start", from);
  const ms = await time(() => pi.waitFor("the tool's end", ({ type }) => type === "tool_execution_end", from));
  return { ms, report: (await result).text };
}

/** An Express server that loads every module, and whose one route calls a function in each tenth. */
function writeLargeService(folder: string, port: number): string {
  const { modules, functions } = LARGE;
  const files: Files = { "package.json": "{}" };
  for (let module = 0; module < modules; module++) {
    const step = (index: number): string => `exports.step${index} = function step${index}(value) {
  if (value < 0) throw new RangeError("step ${index} of module ${module}");
  return value + ${index};
};
`;
    files[`module${module}.js`] = Array.from({ length: functions }, (_, index) => step(index)).join("");
  }
  files["server.js"] =
    `const modules = Array.from({ length: ${modules} }, (_, index) => require(\`./module\${index}.js\`));
const used = modules.filter((_, index) => index % 10 === 0);
require("express")()
  .get("${PATH}", (request, response) => response.json(used.map((each) => each.step1(1))))
  .listen(${port}, "127.0.0.1");
`;
  writeFiles(folder, files);
  link(folder, "express");
  return "server.js";
}

async function compare(box: Sandbox, { name, folder, entry, port, flags = [], stops }: Case): Promise<Figure> {
  const pi = await startPi(box, folder, { env: { CGC_LIFECYCLE_ENABLED: "false" } });
  const call = { action: "start", entry, port, request: { method: "GET", path: PATH }, stops };
  const expected = stops ? /responded 200[\s\S]*hit 1 time[\s\S]*hit 1 time/ : /responded 200[\s\S]*What ran, \d/;
  const plain: number[] = [];
  const whole: number[] = [];
  let givenUp = 0;
  for (let round = 0; round <= ROUNDS; round++) {
    const plainMs = await time(() => untraced([...flags, entry], folder, box.env, port));
    const { ms, report } = await traced(pi, call);
    if (!expected.test(report)) throw new Error(report);
    // The first round fills the caches of tsx and of Pi's loader.
    if (round === 0) continue;
    plain.push(plainMs);
    whole.push(ms);
    if (report.includes("the order was given up")) givenUp++;
  }
  await pi.stop();
  const [tracedMs, plainMs] = [median(whole), median(plain)];
  const order = givenUp > 0 ? `; part of the order given up in ${givenUp} of ${ROUNDS}` : "";
  return {
    name: `trace with ${stops ? "two" : "no"} stops against untraced: ${name}`,
    value: tracedMs / plainMs,
    unit: "x",
    atMost: 3,
    basis: `${duration(tracedMs)} against ${duration(plainMs)}${order}`,
  };
}

/** `trace:large` runs only the server of thousands of functions. */
export default async function* trace(part?: string): AsyncIterable<Figure> {
  const box = new Sandbox();
  try {
    for (const kind of part === "large" ? [] : KINDS) {
      const name = `${kind.framework}, ${kind.form}, ${kind.format}`;
      const [folder, port] = [box.folder(name), await freePort()];
      const { entry, server, price } = writeService(folder, kind, port);
      const service = { name, folder, entry, port, flags: kind.form === "tsx" ? ["--import", "tsx"] : [] };
      yield compare(box, service);
      yield compare(box, { ...service, stops: [stopAt(folder, server, "handler"), stopAt(folder, price, "lazy")] });
    }
    const [folder, port] = [box.folder("large"), await freePort()];
    const name = `express, ${LARGE.modules * LARGE.functions} functions`;
    yield compare(box, { name, folder, port, entry: writeLargeService(folder, port) });
  } finally {
    await box.close();
  }
}
