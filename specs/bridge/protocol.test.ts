import { expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CGC, Sandbox, writeFiles } from "../support/sandbox.ts";
import { BridgeProcess, Workspace } from "./driver.ts";

test("describe reports the default set-up and creates nothing", async () => {
  await using box = new Sandbox();
  const description = await new BridgeProcess(box).ask("describe");
  expect(description).toMatchObject({
    mode: "global",
    backend: "kuzudb",
    location: join(box.home, ".codegraphcontext/global/db/kuzudb"),
    canParse: true,
    canWrite: true,
    languages: { ".py": "python" },
  });
  expect(description.contextIgnoreDefaults).toContain("coverage/");
  expect(readdirSync(box.home)).toEqual([]);
});

test("describe follows cgc's configuration file, and keeps credentials out of the location", async () => {
  await using box = new Sandbox();
  delete box.env.DEFAULT_DATABASE;
  const bridge = new BridgeProcess(box);
  const describe = (...lines: string[]) => {
    writeFiles(box.home, { ".codegraphcontext/.env": lines.join("\r\n") });
    return bridge.ask("describe");
  };
  const server = await describe(
    "DEFAULT_DATABASE=neo4j",
    "NEO4J_URI=bolt://me:s3cret@127.0.0.1:1",
    "NEO4J_PASSWORD=s3cret",
  );
  expect(server).toMatchObject({ backend: "neo4j", location: "127.0.0.1:1" });
  expect(JSON.stringify(server)).not.toContain("s3cret");

  const scip = await describe("DEFAULT_DATABASE=kuzudb", "SCIP_INDEXER=true", "INDEX_SOURCE=false");
  expect(scip).toMatchObject({ canWrite: false, writeProblem: "cgc is set to SCIP_INDEXER=true" });
  expect(scip.parseSettings).not.toBe(server.parseSettings);
});

test("parse gives no entry for a file that changed or vanished, and a bad request ends nothing", async () => {
  await using box = new Sandbox();
  const root = box.folder("project", { "a.py": "def a():\n    pass\n" });
  const bridge = new BridgeProcess(box);
  const files = ["a.py", "gone.py"].map((path) => ({ path, hash: "old", result: join(box.root, "cache", path) }));
  expect(await bridge.ask("explode").catch((error) => error.code)).toBe("failed");
  expect(await bridge.ask("parse", { root, files })).toEqual({
    stale: ["a.py", "gone.py"],
    unloaded: [],
    passedOver: [],
  });
  expect(existsSync(join(box.root, "cache"))).toBe(false);
});

test.each(["named", "per-repo"])("in %s mode a sync writes where cgc's own commands look", async (mode) => {
  await using box = new Sandbox();
  delete box.env.DEFAULT_DATABASE;
  const root = box.folder("project", { "a.py": "def a():\n    pass\n" });
  const config = `mode: ${mode}\ncontexts:\n  work:\n    database: ladybugdb\n`;
  writeFiles(box.home, {
    ".codegraphcontext/.env": "DEFAULT_DATABASE=kuzudb\n",
    ".codegraphcontext/config.yaml": config,
  });
  const context = mode === "named" ? "work" : null;
  const workspace = new Workspace(box, root, new BridgeProcess(box, { cwd: root }));
  const { backend, location } = await workspace.bridge.ask("describe", { context });
  expect([backend, readdirSync(root)]).toEqual([context ? "ladybugdb" : "kuzudb", ["a.py"]]);

  await workspace.sync({ context });
  const args = ["stats", ".", ...(context ? ["--context", context] : [])];
  expect(execFileSync(CGC, args, { cwd: root, env: box.env, encoding: "utf8", stdio: "pipe" })).toMatch(
    /Functions\W+2 /,
  );
  expect(existsSync(location)).toBe(true);
  expect(readFileSync(join(box.home, ".codegraphcontext/config.yaml"), "utf8").includes(root)).toBe(mode === "named");
});
