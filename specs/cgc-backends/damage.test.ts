import { expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  globSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { databaseFault } from "../../extensions/cgc/faults.ts";
import { askDatabase } from "../../scripts/soak/growth/database.ts";
import { library } from "../../scripts/soak/growth/projects.ts";
import { BridgeProcess, Workspace } from "../bridge/driver.ts";
import { graphOf } from "../bridge/oracle.ts";
import { cgcQuery, databaseOf } from "../support/cgc.ts";
import { PYTHON, Sandbox, writeFiles } from "../support/sandbox.ts";
import { BEFORE, databasesIn, edit, fuseIn, setUp } from "./support.ts";

const LIBRARY = library(1);
const KUZU = { python: PYTHON, offline: [] };

function bloat(box: Sandbox, ...more: string[]): number {
  execFileSync(PYTHON, [join(import.meta.dirname, "python/bloat.py"), databaseOf(box), "9", ...more]);
  return statSync(databaseOf(box)).size;
}

const baselineFileOf = (box: Sandbox, name: string): string =>
  globSync(join(box.agentDir, `cgc/workspaces/${name}-*/baseline.json`))[0];

test("A file that has outgrown its data is rewritten whole", async () => {
  await using box = new Sandbox();
  // The engine would take this folder's name for a pattern, and its quote for the end of a string.
  box.env.HOME = box.folder("it's [home]");
  const file = join(box.env.HOME, ".codegraphcontext/global/db/kuzudb");
  const other = new Workspace(box, box.folder("library", { ...LIBRARY, "odd.py": "def é(): return '\\0\"' # 模\n" }));
  const ours = new Workspace(box, box.folder("shop", BEFORE), other.bridge);
  await other.sync();
  await ours.sync();
  const notes = "CREATE NODE TABLE Note(id INT64, tags STRING[], text STRING, PRIMARY KEY (id))";
  await askDatabase(box, KUZU, "write", notes);
  const rows = "CREATE (:Note {id: 1, tags: [], text: ''}), (:Note {id: 2}), (:Note {id: 3, tags: ['a,b', '']})";
  await askDatabase(box, KUZU, "write", `${rows} RETURN count(*)`);
  const before = await graphOf(other.root, box.env);
  execFileSync(PYTHON, [join(import.meta.dirname, "python/bloat.py"), file, "9"]);
  chmodSync(file, 0o640);
  const bloated = statSync(file).size;

  await ours.sync();
  expect(ours.synced.compacted.beforeBytes).toBe(bloated);
  expect(statSync(file).size).toBeLessThan(bloated / 1.5);
  expect(statSync(file).mode & 0o777).toBe(0o640);
  expect(await graphOf(other.root, box.env)).toEqual(before);
  expect((await ours.query("MATCH (n:Note) RETURN n.tags, n.text ORDER BY n.id")).rows).toEqual([
    [[], ""],
    [null, null],
    [["a,b", ""], null],
  ]);

  const phases = new Set();
  await ours.sync({}, (phase) => phases.add(phase));
  expect([...phases]).toEqual(["writing symbols"]);
});

test("A rewrite that is killed or meets a full disk leaves the old file whole", async () => {
  await using box = new Sandbox();
  const fuse = fuseIn(box);
  const on = await setUp(box, "kuzudb");
  const root = box.folder("library", LIBRARY);
  await on.index(root);
  bloat(box);
  const bytes = readFileSync(databaseOf(box));
  writeFiles(root, { "new.py": "def new():\n    pass\n" });

  for (const at of ["^COPY `Function` FROM 'rows", "^CHECKPOINT"]) {
    fuse.set({ at, delayMs: 1, victims: ["group"] });
    expect(await on.sync(root), at).toMatchObject({ killed: true });
    expect(readdirSync(databasesIn(box)).sort(), at).toEqual(["kuzudb", expect.stringContaining("kuzudb.draft-")]);
    expect(readFileSync(databaseOf(box)).equals(bytes), at).toBe(true);
  }

  // No file may be written past 4 MB, as if the disk filled up there.
  const cramped = new BridgeProcess(box, { offline: ["sh", "-c", 'ulimit -f 8192; exec "$0" "$@"'] });
  const failure = await new Workspace(box, root, cramped).sync().catch((error) => error);
  expect(failure).toBeInstanceOf(Error);
  await cramped.close();
  expect(cramped.progress.map(({ phase }) => phase)).toContain("compacting the database");
  // About one time in ten the process dies of it, and so leaves its draft to the next write, as a kill does.
  const drafts = failure.code === "ended" ? [expect.stringContaining("kuzudb.draft-")] : [];
  expect(readdirSync(databasesIn(box)).sort()).toEqual(["kuzudb", ...drafts]);
  expect(readFileSync(databaseOf(box)).equals(bytes)).toBe(true);

  expect(await on.sync(root)).toMatchObject({ kind: "written", compacted: expect.anything() });
  expect(readdirSync(databasesIn(box))).toEqual(["kuzudb"]);
});

test("A commit fails for want of memory", async () => {
  await using box = new Sandbox();
  box.env.CGC_EMBEDDED_BUFFER_POOL_MB = "128";
  const on = await setUp(box, "kuzudb");
  const [root, neighbour] = [box.folder("shop", BEFORE), box.folder("neighbour", BEFORE)];
  await on.index(neighbour);
  await on.index(root);
  // Every sync sets this column, and Kuzu cannot do that to one which is a quarter of its pool.
  const row = "{path: '/elsewhere/' + CAST(i AS STRING), indexed_at: CAST(i AS STRING) + repeat('x', 33500)}";
  const roomy = { ...box, env: { ...box.env, CGC_EMBEDDED_BUFFER_POOL_MB: "1024" } };
  await askDatabase(roomy, KUZU, "write", `UNWIND range(1, 1000) AS i CREATE (:Repository ${row}) RETURN count(*)`);

  edit(root);
  expect(await on.sync(root)).toMatchObject({ detail: expect.stringContaining("CGC_EMBEDDED_BUFFER_POOL_MB") });
  const whole = "MATCH (r:Repository) WHERE size(r.indexed_at) > 33500 RETURN count(*) AS n";
  expect(await cgcQuery(roomy, root, whole)).toEqual([{ n: 1000 }]);

  const isVerified = (): boolean => JSON.parse(readFileSync(baselineFileOf(box, "neighbour"), "utf8")).verified;
  expect(isVerified()).toBe(false);
  expect(await on.check(neighbour)).toEqual({ state: "clean", verified: true });
  expect(isVerified()).toBe(true);
});

test("What version 1 has emptied is mended", async () => {
  await using box = new Sandbox();
  const on = await setUp(box, "kuzudb");
  const root = box.folder("library", LIBRARY);
  await on.index(root);
  const healthy = await graphOf(root, box.env);
  bloat(box, "erase");
  const file = baselineFileOf(box, "library");
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), version: 1 }));

  const pi = await on.pi(root);
  expect(await pi.settled()).toMatchObject({ verdict: "drift", state: "clean", verified: true });
  expect(pi.notices).toEqual([expect.stringMatching(/ MB/)]);
  await pi.send({ type: "new_session" });
  const shownBefore = pi.statuses("cgc").length;
  expect(await pi.settled()).toMatchObject({ verdict: "clean", verified: true });
  expect(pi.statuses("cgc").slice(shownBefore).join()).not.toMatch(/symbols|calls/);
  await pi.stop();
  expect(await graphOf(root, box.env)).toEqual(healthy);
});

test("A log beside a link to the database is applied before the file is replaced", async () => {
  await using box = new Sandbox();
  const workspace = new Workspace(box, box.folder("app", { "app.py": "def first(): pass\n" }));
  await workspace.sync();
  const [link, file] = [databaseOf(box), join(box.folder("disk"), "graph")];
  renameSync(link, file);
  symlinkSync(file, link);
  const logAndDie = `import kuzu, os, sys
connection = kuzu.Connection(kuzu.Database(sys.argv[1]))
connection.execute("CREATE (:Repository {path: '/logged'})")
os._exit(0)`;
  execFileSync(PYTHON, ["-c", logAndDie, link]);
  expect(existsSync(`${link}.wal`)).toBe(true);

  writeFiles(workspace.root, { "app.py": "def second(): pass\n" });
  await workspace.sync();
  expect([existsSync(`${link}.wal`), readlinkSync(link)]).toEqual([false, file]);
  const { rows } = await workspace.query(
    "MATCH (r:Repository {path: '/logged'}), (f:Function {name: 'second'}) RETURN r.path",
  );
  expect(rows).toEqual([["/logged"]]);
});

test("A pool that is too small for cgc's own counting stops neither a write nor a check", async () => {
  await using box = new Sandbox();
  box.env.CGC_EMBEDDED_BUFFER_POOL_MB = "128";
  const on = await setUp(box, "kuzudb");
  const variables = Array.from({ length: 4000 }, (_, n) => `v${n} = 0\n`).join("");
  const root = box.folder("shop", { ...BEFORE, "a.py": variables, "b.py": variables });
  expect(await on.index(root)).toMatchObject({ kind: "written", counts: { files: 6 } });
  expect(await on.cgc(root, "stats", ".")).toContain("buffer pool is full");
  expect(await on.check(root)).toEqual({ state: "clean", verified: true });
});

test("A checkpoint that another program left unfinished is damage", () => {
  const failure = (file) =>
    databaseFault(`Database Connection Error: IO exception: Cannot open file ${file}: No such file or directory`);
  expect(failure("/srv/db/ladybugdb.shadow")).toMatchObject({ kind: "damaged", opens: false });
  expect(failure("/srv/db.shadow/ladybugdb")).toMatchObject({ kind: "inconclusive" });
});
