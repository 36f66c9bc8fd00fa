/** A plain `node:http` server with one route for each thing that a trace must cope with. */

import { expect } from "bun:test";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import type { Pi, ToolResult } from "../support/pi.ts";
import { processes } from "../support/processes.ts";
import { Sandbox } from "../support/sandbox.ts";
import { freePort, stopAt } from "./servers.ts";

const source = (port: number) => `const fs = require("node:fs");
process.on("SIGTERM", () => {
  fs.writeFileSync("terminated", "");
  if (!fs.existsSync("stubborn")) process.exit();
});
const double = (amount) => amount * 2; // @double
const triple = (amount) => { // @triple
  return amount * 3;
};
function sum(count) {
  let total = 0;
  for (let index = 0; index < count; index++) {
    total += index; // @loop
  }
  return total;
}
sum(5);
const routes = {
  "/write"(request, response) {
    const amount = triple(double(7));
    fs.writeFileSync("written", String(amount)); // @write
    response.end("done"); // @reply
    return amount; // @after
  },
  "/sum"(request, response) {
    // @comment
    response.end(String(sum(1000))); // @sum
  },
  "/debugger"(request, response) {
    const clue = "here";
    debugger; // @debugger
    fs.writeFileSync("written", clue);
    response.end("resumed");
  },
  "/exception"(request, response) {
    const session = new (require("node:inspector").Session)();
    session.connect();
    session.post("Debugger.enable");
    session.post("Debugger.setPauseOnExceptions", { state: "all" });
    try {
      throw new Error("on purpose");
    } catch {
      response.end("caught");
    }
  },
  "/later"(request, response) {
    response.end("accepted");
    process.once("SIGHUP", () => {
      fs.writeFileSync("written", ""); // @later
    });
  },
  "/slow-write"(request, response) {
    fs.writeFileSync("arrived", "");
    process.prependListener("SIGTERM", () => fs.writeFileSync("written", ""));
  },
  "/echo"(request, response) {
    request.pipe(response.setHeader("x-type", request.headers["content-type"] ?? "none").setHeader("x-url", request.url));
  },
  "/launch"(request, response) {
    response.end(JSON.stringify({ names: Object.keys(process.env), args: process.execArgv, parent: process.ppid }));
  },
  "/redirect": (request, response) => response.writeHead(302, { location: "/write" }).end(),
  "/large": (request, response) => response.end("a ".repeat(2_500_000)),
  "/binary": (request, response) => response.end(Buffer.alloc(10)),
  "/reset": (request) => request.socket.destroy(),
  "/stream": (request, response) => response.write("first part"),
  "/crash"() {
    throw new Error("the handler broke");
  },
};
const server = require("node:http").createServer((request, response) => routes[request.url.split("?")[0]](request, response));
server.listen(${port}, "127.0.0.1");
process.on("SIGUSR2", () => server.close());
setInterval(() => {}, 60_000);
`;

/** The gate would probe cgc at every start of Pi, which costs more than a trace does. */
export function sandboxWithoutGate(): Sandbox {
  const box = new Sandbox();
  box.env.CGC_LIFECYCLE_ENABLED = "false";
  return box;
}

export async function makeShop(box: Sandbox) {
  const port = await freePort();
  const folder = box.repo("shop", { "package.json": "{}", "shop.js": source(port) });
  const file = (path: string) => join(folder, path);
  return {
    port,
    folder,
    file,
    at: (mark: string) => stopAt(folder, "shop.js", mark),
    /** The arguments of a `start`. */
    start(path: string, marks: string[] = [], more: object = {}) {
      const stops = marks.map(this.at);
      return { action: "start", entry: "shop.js", port, request: { method: "GET", path }, stops, ...more };
    },
    /** What the server wrote to a file, which is then removed. Undefined if it never did. */
    take(path: string): string | undefined {
      if (!existsSync(file(path))) return undefined;
      const text = readFileSync(file(path), "utf8");
      rmSync(file(path));
      return text;
    },
    pids: () => processes().flatMap(({ pid, command }) => (command.includes(`${folder}/`) ? [pid] : [])),
  };
}

export const trace = (pi: Pi, args: object): Promise<ToolResult> => pi.callTool("trace_request", args);

export function expectError({ isError, text, details }: ToolResult, code: string): void {
  expect(text).toContain(`${code}: `);
  expect([isError, details.code]).toEqual([true, code]);
}

/** A listener of the test's own, which counts what reaches it. */
export async function listenOn(port: number) {
  const seen = { connections: 0, bytes: 0 };
  const server = createServer((socket) => {
    seen.connections++;
    socket.on("error", () => {}).on("data", (chunk) => (seen.bytes += chunk.length));
  });
  await new Promise<void>((resolve, reject) => server.once("error", reject).listen(port, "127.0.0.1", resolve));
  return { seen, [Symbol.asyncDispose]: () => new Promise<void>((resolve) => server.close(() => resolve())) };
}

export async function isFree(port: number): Promise<boolean> {
  return listenOn(port).then(
    (listener) => listener[Symbol.asyncDispose]().then(() => true),
    () => false,
  );
}
