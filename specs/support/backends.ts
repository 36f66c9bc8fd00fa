/** Points a sandbox at one of cgc's backends, in one of cgc's modes. `scripts/backends.ts` provides three of them. */
import { execFileSync, spawnSync } from "node:child_process";
import { tmpdir } from "node:os";
import { basename, delimiter, dirname, join } from "node:path";
import { lock } from "proper-lockfile";
import type { Server } from "../../scripts/backends/servers.ts";
import { CGC, PYTHON, type Sandbox, until, writeFiles } from "./sandbox.ts";

export const PROVIDED_BY = "PI_CGC_TEST_BACKENDS";

export interface Provided {
  /** A cgc on Python 3.12. */
  lite: { cgc: string; python: string };
  falkor: Server;
  neo4j: Server;
}

const provided: Provided | undefined = JSON.parse(process.env[PROVIDED_BY] ?? "null") ?? undefined;

/** By cgc's own names. `falkordb` is FalkorDB Lite. */
export const BACKENDS = ["kuzudb", "ladybugdb", "falkordb", "falkordb-remote", "neo4j"] as const;
export type Backend = (typeof BACKENDS)[number];

export const MODES = ["global", "per-repo", "named"] as const;
export type Mode = (typeof MODES)[number];

/** Those of `wanted` that this run has. It says which it has not, and how to get them. */
export function available<B extends Backend>(what: string, ...wanted: readonly B[]): B[] {
  const absent = wanted.filter((backend) => !provided && backend !== "kuzudb" && backend !== "ladybugdb");
  if (absent.length > 0) {
    const command = "node scripts/backends.ts npm run test:slow";
    console.warn(`Left out: ${what} on ${absent.join(", ")}. To include it, run: ${command}`);
  }
  return wanted.filter((backend) => !absent.includes(backend));
}

export interface Installation {
  cgc: string;
  python: string;
  /** The name to give cgc and the bridge in named mode. */
  context: string | undefined;
  /** Goes before any command that may start FalkorDB Lite. What it starts has no network, not even the model. */
  offline: string[];
}

/** Changes `box.env` and cgc's files in `box.home`. The database starts empty, and no other test sees it. */
export async function useBackend(box: Sandbox, backend: Backend, mode: Mode = "global"): Promise<Installation> {
  const { cgc, python } = backend === "falkordb" ? need().lite : { cgc: CGC, python: PYTHON };
  const context = mode === "named" ? "work" : undefined;
  const entry = { database: backend, db_path: join(box.home, "work/db", backend), repos: [] };
  const settings = { version: 1, mode, default_context: "", contexts: context ? { [context]: entry } : {} };
  writeFiles(box.home, { ".codegraphcontext/config.yaml": `${yaml(settings)}\n` });
  box.env.PATH = box.env.PATH?.replace(dirname(CGC) + delimiter, dirname(cgc) + delimiter) ?? "";
  box.env.DEFAULT_DATABASE = backend;
  if (context) box.env.CGC_CONTEXT = context;
  if (backend === "falkordb-remote") Object.assign(box.env, falkorVariables(box));
  if (backend === "neo4j") Object.assign(box.env, await neo4jVariables(box));
  return { cgc, python, context, offline: backend === "falkordb" ? withoutNetwork() : [] };
}

function need(): Provided {
  if (!provided) throw new Error("This backend needs: node scripts/backends.ts <command>");
  return provided;
}

const yaml = (settings: object): string =>
  Object.entries(settings)
    .map(([key, value]) => `${key}: ${typeof value === "string" && value ? value : JSON.stringify(value)}`)
    .join("\n");

function falkorVariables(box: Sandbox): Record<string, string> {
  const { port, password } = need().falkor;
  return {
    FALKORDB_HOST: "127.0.0.1",
    FALKORDB_PORT: String(port),
    FALKORDB_PASSWORD: password,
    FALKORDB_GRAPH_NAME: basename(box.root),
  };
}

const EMPTY_NEO4J = `
import os, neo4j
with neo4j.GraphDatabase.driver(os.environ["NEO4J_URI"], auth=("neo4j", os.environ["NEO4J_PASSWORD"])) as driver:
    driver.execute_query("MATCH (n) DETACH DELETE n")`;

/** The free edition has one database, so a sandbox has it to itself until it closes. */
async function neo4jVariables(box: Sandbox): Promise<Record<string, string>> {
  const { port, password } = need().neo4j;
  const turn = () => lock(join(tmpdir(), `pi-cgc-neo4j-${port}`), { realpath: false, stale: 60_000 }).catch(() => {});
  box.defer((await until("a turn at Neo4j", turn, 500_000)) as () => Promise<void>);
  const env = { NEO4J_URI: `bolt://127.0.0.1:${port}`, NEO4J_USERNAME: "neo4j", NEO4J_PASSWORD: password };
  execFileSync(PYTHON, ["-c", EMPTY_NEO4J], { env });
  return env;
}

/** FalkorDB Lite listens on every interface, so it gets a network namespace with none, where the system allows one. */
export function withoutNetwork(): string[] {
  const works = (flags: string): boolean => spawnSync("unshare", [flags, "true"]).status === 0;
  const flags = ["-n", "-cn"].find(works);
  if (!flags) console.warn("There is no `unshare -n` here, so FalkorDB Lite listens on every interface while it runs.");
  return flags ? ["unshare", flags] : [];
}
