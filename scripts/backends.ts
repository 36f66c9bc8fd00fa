/**
 * Runs a command with every backend at hand: `node scripts/backends.ts npm run test:slow`.
 * It needs micromamba, Maven and Java 17.
 */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { PROVIDED_BY, type Provided } from "../specs/support/backends.ts";
import { Sandbox } from "../specs/support/sandbox.ts";
import { installFalkor, installNeo4j } from "./backends/install.ts";
import { startFalkor, startNeo4j } from "./backends/servers.ts";

const [command, ...args] = process.argv.slice(2);
if (!command) {
  console.error("Usage: node scripts/backends.ts <command> [argument...]");
  process.exit(2);
}

const [lite, classPath] = await Promise.all([installFalkor(), installNeo4j()]);

// A signal ends the command and not this script, which still has the servers to stop.
const interrupted = new AbortController();
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => interrupted.abort());

const box = new Sandbox();
try {
  const provided: Provided = { lite, falkor: await startFalkor(box, lite), neo4j: await startNeo4j(box, classPath) };
  const env = { ...process.env, [PROVIDED_BY]: JSON.stringify(provided) };
  const [code] = await once(spawn(command, args, { env, stdio: "inherit", signal: interrupted.signal }), "exit");
  process.exitCode = code ?? 1;
} finally {
  await box.close();
}
