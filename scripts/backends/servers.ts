/** A FalkorDB server and a Neo4j server, each on a free port of the loopback interface and with a password. */
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { openSync, readFileSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { join } from "node:path";
import { PYTHON, type Sandbox, until } from "../../specs/support/sandbox.ts";

export interface Server {
  port: number;
  password: string;
}

export async function freePort(): Promise<number> {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), "close");
  return port;
}

/** Resolves once the server listens. Its data goes with the sandbox, so it need not be stopped gently. */
async function serve(box: Sandbox, folder: string, [command, ...args]: [string, ...string[]], port: number) {
  const log = join(folder, "output.log");
  const output = openSync(log, "w");
  const server = spawn(command, args, { cwd: folder, stdio: ["ignore", output, output] });
  await once(server, "spawn");
  const ended = once(server, "exit");
  box.defer(() => server.kill("SIGKILL") && ended);
  const listens = (): Promise<boolean> => {
    if (server.exitCode !== null || server.signalCode)
      throw new Error(`${command} ended:\n${readFileSync(log, "utf8")}`);
    const socket = connect(port, "127.0.0.1");
    return once(socket, "connect").then(
      () => !!socket.destroy(),
      () => false,
    );
  };
  await until(`${command} to start`, listens, 120_000);
}

export async function startFalkor(box: Sandbox, programs: { redis: string; module: string }): Promise<Server> {
  const [port, password] = [await freePort(), randomUUID()];
  const settings = ["bind 127.0.0.1", `port ${port}`, `requirepass ${password}`, 'save ""'];
  const folder = box.folder("falkordb", { "redis.conf": settings.join("\n") });
  await serve(box, folder, [programs.redis, "redis.conf", "--loadmodule", programs.module], port);
  return { port, password };
}

const SET_PASSWORD = `
import sys, neo4j
with neo4j.GraphDatabase.driver(sys.argv[1], auth=("neo4j", "neo4j")) as driver:
    driver.execute_query("ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $new", new=sys.argv[2], database_="system")`;

export async function startNeo4j(box: Sandbox, classPath: string): Promise<Server> {
  const [port, password] = [await freePort(), randomUUID()];
  const settings = [
    "server.bolt.enabled=true",
    `server.bolt.listen_address=127.0.0.1:${port}`,
    "server.http.enabled=false",
    "server.memory.pagecache.size=128m",
    "db.tx_log.preallocate=false",
    // A file would grow by 16 MiB at a time, which hides how much of it is used.
    "db.store.files.preallocate=false",
    "dbms.usage_report.enabled=false",
    // A test with a wrong password must not lock the others out.
    "dbms.security.auth_max_failed_attempts=0",
  ];
  const folder = box.folder("neo4j", { "conf/neo4j.conf": settings.join("\n") });
  // A server that lives for minutes would spend more in the optimising compiler than it gets back.
  const java = ["-Xmx1g", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", classPath];
  const main = ["org.neo4j.server.CommunityEntryPoint", `--home-dir=${folder}`, `--config-dir=${folder}/conf`];
  await serve(box, folder, ["java", ...java, ...main], port);
  execFileSync(PYTHON, ["-c", SET_PASSWORD, `bolt://127.0.0.1:${port}`, password]);
  return { port, password };
}
