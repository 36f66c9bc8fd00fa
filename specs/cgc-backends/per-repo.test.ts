import { describe, expect, test } from "bun:test";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { available } from "../support/backends.ts";
import { git, Sandbox, writeFiles } from "../support/sandbox.ts";
import { BEFORE, databasesIn, edit, setUp } from "./support.ts";

describe.each(available("per-repo mode", "kuzudb", "falkordb"))("%s", (backend) => {
  test("A repository's own files do not redirect its per-repo database", async () => {
    await using box = new Sandbox();
    const on = await setUp(box, backend, "per-repo");
    // From cgc's own file, which a repository's `.env` would override.
    delete box.env.DEFAULT_DATABASE;
    writeFiles(box.home, { ".codegraphcontext/.env": `DEFAULT_DATABASE=${backend}\nNEO4J_PASSWORD=secret\n` });
    const elsewhere = join(box.root, "elsewhere");
    const env = { CGC_RUNTIME_DB_TYPE: "ladybugdb", CGC_RUNTIME_DB_PATH: elsewhere, DEFAULT_DATABASE: "ladybugdb" };
    // Under the home folder, since cgc reads a project's `.env` only there.
    const root = box.repo("home/shop", {
      ...BEFORE,
      "mcp.json": JSON.stringify({ mcpServers: { CodeGraphContext: { env } } }),
      ".env": Object.entries(env).reduce((text, pair) => `${text}${pair.join("=")}\n`, ""),
    });
    const own = join(root, ".codegraphcontext");

    const pi = await on.pi(root);
    expect(await pi.settled()).toMatchObject({ verdict: "unindexed" });
    expect(existsSync(own)).toBe(false);
    await pi.prompt("/cgc index");
    expect(await pi.settled()).toMatchObject({ state: "clean", pending: 0 });
    expect(git(root, "status", "--porcelain")).toBe("");
    edit(root);
    await pi.send({ type: "new_session" });
    expect(await pi.settled()).toMatchObject({ verdict: "drift", state: "clean" });
    expect(await on.rebuild(root)).toMatchObject({ kind: "written" });
    expect(await on.check(root)).toEqual({ state: "clean", verified: true });

    expect(readdirSync(join(own, "db")).filter((name) => !name.includes("."))).toEqual([backend]);
    expect([elsewhere, databasesIn(box), join(own, ".env")].filter(existsSync)).toEqual([]);
  });
});
