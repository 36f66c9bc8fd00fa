/** The six states through real Pi. The lifecycle's own tests show them on Kuzu. */
import { describe, expect, test } from "bun:test";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort } from "../../scripts/backends/servers.ts";
import { SAME } from "../bridge/oracle.ts";
import { available } from "../support/backends.ts";
import { git, Sandbox, writeFiles } from "../support/sandbox.ts";
import { AFTER, BEFORE, databasesIn, edit, serversIn, setUp } from "./support.ts";

const OTHERS = available("the gate's states", "ladybugdb", "falkordb", "falkordb-remote", "neo4j");
const among = (...wanted: string[]) => OTHERS.filter((backend) => wanted.includes(backend));

describe.each(OTHERS)("%s", (backend) => {
  test("A workspace goes from unindexed to clean, drifts, and is synced", async () => {
    await using box = new Sandbox();
    const on = await setUp(box, backend);
    const root = box.repo("shop", BEFORE);

    const pi = await on.pi(root);
    expect(await pi.settled()).toMatchObject({ verdict: "unindexed" });
    await pi.prompt("/cgc index");
    expect(await pi.settled()).toMatchObject({ state: "clean", verified: true });
    expect(git(root, "status", "--porcelain")).toBe("");

    edit(root);
    await pi.send({ type: "new_session" });
    expect(await pi.settled()).toMatchObject({ verdict: "drift", state: "clean", pending: 0 });

    const noticesBefore = pi.notices.length;
    await pi.send({ type: "new_session" });
    expect(await pi.settled()).toMatchObject({ verdict: "clean", verified: true });
    expect([pi.notices.slice(noticesBefore), pi.dialogs, serversIn(box)]).toEqual([[], [], []]);
    const names = await on.cgc(root, "query", "MATCH (f:Function) RETURN f.name AS name");
    expect([names.includes("with_tax"), names.includes("discount")]).toEqual([true, false]);
  });
});

describe.each(among("ladybugdb", "falkordb"))("%s", (backend) => {
  test("A damaged file is reported, and rebuilt after two confirmations", async () => {
    await using box = new Sandbox();
    const on = await setUp(box, backend);
    const root = box.folder("shop", AFTER);
    await on.index(root);
    const file = join(databasesIn(box), backend);
    const damaged = readFileSync(file).fill("garbage", 0, 64);
    writeFileSync(file, damaged);

    const pi = await on.pi(root);
    expect(await pi.settled()).toMatchObject({ verdict: "corrupt" });
    pi.answer(await pi.nextDialog(), "Rebuild");
    const second = await pi.nextDialog();
    expect(readFileSync(file).equals(damaged)).toBe(true);
    pi.answer(second, "Rename it aside");
    await pi.waitForNotice(/^Indexed|failed|unavailable/);

    expect(await pi.settled()).toMatchObject({ state: "clean", verified: true });
    expect(readdirSync(databasesIn(box)).filter((name) => name.includes(".damaged-"))).toHaveLength(1);
    expect(await on.differenceFrom(AFTER, root)).toEqual(SAME);
  });
});

test("Ladybug is held by another cgc process", async () => {
  await using box = new Sandbox();
  const on = await setUp(box, "ladybugdb");
  const root = box.folder("shop", BEFORE);
  await on.index(root);
  const watcher = await on.watch(root);

  const pi = await on.pi(root);
  expect(await pi.settled()).toMatchObject({ verdict: "busy" });
  expect(pi.notices).toEqual([expect.stringContaining("holds the database")]);
  expect(watcher.exitCode).toBeNull();
});

describe.each(among("falkordb-remote", "neo4j"))("%s", (backend) => {
  const prefix = backend === "neo4j" ? "NEO4J" : "FALKORDB";

  test("A server is down", async () => {
    await using box = new Sandbox();
    const on = await setUp(box, backend);
    const port = String(await freePort());
    const address = backend === "neo4j" ? { NEO4J_URI: `bolt://127.0.0.1:${port}` } : { FALKORDB_PORT: port };

    const pi = await on.pi(box.folder("shop", BEFORE), address);
    expect(await pi.settled()).toMatchObject({ verdict: "unavailable" });
    expect(pi.notices).toEqual([expect.stringContaining("Start the database server")]);
  });

  test("Passwords stay out of notices, status and our files", async () => {
    await using box = new Sandbox();
    const on = await setUp(box, backend);
    const root = box.folder("shop", BEFORE);
    const [right, wrong] = [box.env[`${prefix}_PASSWORD`], "mistyped-Secret-42"];
    // Where `cgc config set` keeps it, and so out of Pi's own environment.
    delete box.env[`${prefix}_PASSWORD`];
    const store = (password) => writeFiles(box.home, { ".codegraphcontext/.env": `${prefix}_PASSWORD=${password}\n` });

    store(wrong);
    const pi = await on.pi(root);
    expect(await pi.settled()).toMatchObject({ verdict: "unavailable" });
    expect(pi.notices).toEqual([expect.stringContaining("Correct cgc's settings")]);
    store(right);
    await pi.prompt("/cgc index");
    expect(await pi.settled()).toMatchObject({ state: "clean" });
    await pi.prompt("/cgc status");
    expect((await pi.prompt("/cgc doctor")).notices.join()).toContain(`${backend} at 127.0.0.1:`);

    const files = readdirSync(box.agentDir, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
    const written = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "latin1"));
    const everything = [JSON.stringify(pi.events), pi.stderr, ...written].join("\n");
    expect(files.map(({ name }) => name)).toContain("baseline.json");
    expect([right, wrong].filter((password) => everything.includes(password))).toEqual([]);
  });
});

describe.each(among("neo4j"))("%s", (backend) => {
  test("A password inside a server's address is not shown", async () => {
    await using box = new Sandbox();
    const on = await setUp(box, backend);
    const NEO4J_URI = `bolt://neo4j:inline-Secret@127.0.0.1:${await freePort()}`;

    const pi = await on.pi(box.folder("shop", BEFORE), { NEO4J_URI });
    expect(await pi.settled()).toMatchObject({ verdict: "unavailable" });
    await pi.prompt("/cgc doctor");
    expect(JSON.stringify(pi.events)).not.toContain("inline-Secret");
  });
});
