/** The bridge on a copy of cgc that has been changed, as a later release might be. */
import { afterAll, beforeAll, expect, test } from "bun:test";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { BridgeProcess, Workspace } from "../bridge/driver.ts";
import { graphOf } from "../bridge/oracle.ts";
import { command, open, SHOP } from "../cgc-index-lifecycle/support.ts";
import { Sandbox, writeFiles } from "../support/sandbox.ts";
import { CgcCopy, type Mutation, PIPELINE, RESOLVER, WRITER } from "./support.ts";

const FILES = {
  ...SHOP,
  "odd.py": "class Odd(Exception):\n    def twice(self):\n        self.twice()\n        self.twice()\n",
  "bad.py": "def broken(:\n",
  "pom.xml": "<project><unclosed>",
  "BadMapper.xml": "<mapper",
};

const box = new Sandbox();
const cgc = new CgcCopy(box);
const root = box.folder("shop", FILES);
let healthyGraph: string[];

beforeAll(async () => {
  await new Workspace(box, root).sync();
  healthyGraph = await graphOf(root, box.env);
});
afterAll(() => box.close());

/** The workspace, through a new bridge on a cgc with these mutations. */
function mutated(mutations: Mutation[], env = {}): Workspace {
  cgc.mutate(...mutations);
  return new Workspace(box, root, new BridgeProcess(box, { env }));
}

async function expectExact(workspace: Workspace): Promise<void> {
  expect(await workspace.bridge.ask("describe")).toMatchObject({ canWrite: true, writeProblem: null });
  expect(await workspace.compare()).toEqual({ differing: [], equal: true });
}

async function whyNotWriting(...mutations: Mutation[]): Promise<string> {
  const description = await mutated(mutations).bridge.ask("describe");
  expect(description).toMatchObject({ canParse: true, canWrite: false });
  return description.writeProblem;
}

/** Why a first sync fails, on a cgc that has passed the proof. It must not have opened, and so created, the database. */
async function whySyncFails(...mutations: Mutation[]): Promise<string> {
  const database = join(box.root, "never-opened");
  const workspace = mutated(mutations, { CGC_RUNTIME_DB_PATH: database });
  expect(await workspace.bridge.ask("describe")).toMatchObject({ canWrite: true, location: database });
  const outcome = await workspace.sync().catch((error) => error.message);
  expect(existsSync(database)).toBe(false);
  return outcome;
}

const AFTER_MERGING_A_FILE = /(?<= {16}language=lang,\n {12}\))/g;
const WRITING_CALLS = "    writer.write_function_call_groups(*resolved_calls)\n";
const withMergeOfFile = (clause: string): Mutation => [WRITER, "f.language = $language", `$& ${clause}`];

test("Bad syntax and malformed build files do not fail a sync", () => {
  const files = healthyGraph.filter((line) => line.startsWith("File")).join("\n");
  for (const path of ["bad.py", "checkout.py", "odd.py", "prices.py"]) expect(files).toContain(path);
  expect(healthyGraph.join("\n")).toMatch(/checkout.* -CALLS .*add_up/);
});

test("A harmless change to cgc leaves the sync exact", async () => {
  const workspace = mutated([
    [WRITER, AFTER_MERGING_A_FILE, ".consume()"],
    [RESOLVER, /\bList\[/g, "list["],
    [RESOLVER, "Dict, List, Optional", "Dict, Optional"],
    ["cli/main.py", "    runtime_env = dict(os.environ)\n", '$&    logging.debug("Loading %s", get_version())\n'],
  ]);
  await expectExact(workspace);
  await workspace.sync();
  expect(await graphOf(root, box.env)).toEqual(healthyGraph);
});

test("A shortcut that does not fit is skipped", async () => {
  const renamed: Mutation = [RESOLVER, "detect_lang_from_path", "language_of"];
  const newParameter: Mutation[] = [
    ["utils/secret_scanner.py", /def scan_props_and_redact\([^,]*,/g, "$& deep=False,"],
    ["tools/indexing/sanitize.py", "coerced, redact=redact", "$&, deep=True"],
  ];
  const readsTheLine: Mutation = [RESOLVER, '    called_name = call["name"]\n', '$&    assert call["line_number"]\n'];
  for (const mutations of [[renamed], newParameter, [readsTheLine]]) {
    const workspace = mutated(mutations);
    await workspace.sync();
    await expectExact(workspace);
  }
});

test("Cypher that the bridge does not know fails the proof", async () => {
  expect(await whyNotWriting(withMergeOfFile("REMOVE f.old"))).toMatch(
    /UnknownCypher: at `REMOVE f \. old` in: MERGE \(f:File/,
  );
});

test.each([
  ["a second MATCH of a bound node", "WITH f MATCH (f)-[:CONTAINS]->(g:Function) SET g.name = 'x'"],
  ["ON CREATE after an edge", "MERGE (f)-[r:CONTAINS]->(f) ON CREATE SET f.name = 'x'"],
])("Cypher that the bridge would misread fails the proof: %s", async (_what, clause) => {
  expect(await whyNotWriting(withMergeOfFile(clause))).toContain("UnknownCypher");
});

test("A changed part that the bridge needs fails the proof", async () => {
  expect(await whyNotWriting([PIPELINE, /discover_files_to_index(?!\()/g, "$& as discover"])).toContain(
    "has no attribute 'discover_files_to_index'",
  );
  expect(await whyNotWriting([PIPELINE, "    job_id: Optional[str],\n", "$&    graph_name: str,\n"])).toContain(
    "missing 1 required positional argument: 'graph_name'",
  );
});

test("A pass that silently writes nothing fails the proof", async () => {
  expect(await whyNotWriting([PIPELINE, WRITING_CALLS, ""])).toContain("lacks `File:view.js CALLS Function:render:2");
  expect(
    await whyNotWriting([WRITER, "row = dict(item)\n", '$&                    row.pop("source", None)\n']),
  ).toContain("gives Function:tax:4 the source None");
});

test("The proof holds under cgc's settings, on both schemas", async () => {
  const flipped = { INDEX_SOURCE: "false", REDACT_SECRETS: "true", SKIP_EXTERNAL_RESOLUTION: "true" };
  for (const env of [flipped, { DEFAULT_DATABASE: "neo4j" }, { ...flipped, DEFAULT_DATABASE: "neo4j" }]) {
    expect(await mutated([], env).bridge.ask("describe")).toMatchObject({ canWrite: true, writeProblem: null });
  }
});

test("An error that cgc swallows fails the write before the database is opened", async () => {
  const atOddFile = (code: string): Mutation => [
    WRITER,
    AFTER_MERGING_A_FILE,
    `\n            if file_name == "odd.py":\n${code.replace(/^/gm, " ".repeat(16))}`,
  ];
  expect(await whySyncFails(atOddFile("{}['own']"))).toBe(
    `Building the graph failed at ${root}/odd.py: KeyError: 'own'`,
  );
  expect(await whySyncFails(atOddFile("try: session.begin_transaction()\nexcept: pass"))).toContain(
    "driver lacks `begin_transaction`",
  );
  const unlogged = '    try: assert path.name != "shop", "unlogged"\n    except Exception: pass\n';
  expect(await whySyncFails([PIPELINE, WRITING_CALLS, `$&${unlogged}`])).toContain("AssertionError: unlogged");
});

test("A graph that lacks what was parsed is not written", async () => {
  const skipsOddFile: Mutation = [WRITER, "if not item_list:", 'if not item_list or file_name == "odd.py":'];
  expect(await whySyncFails(skipsOddFile)).toMatch(/holds 0 of the 2 Function nodes of .*odd\.py/);
});

test("An edit of cgc during a session is proved before the next write", async () => {
  await using session = new Sandbox();
  const edited = new CgcCopy(session);
  const repo = session.repo("shop", SHOP);
  const { pi, status } = await open(session, repo, { env: { CGC_LIFECYCLE_AUTO_CREATE: "1" } });
  expect(status).toMatchObject({ state: "clean", verified: true });
  const [state = ""] = readdirSync(join(session.agentDir, "cgc/workspaces"));
  const parseCaches = () => readdirSync(join(session.agentDir, "cgc/workspaces", state, "parse"));

  edited.mutate([WRITER, AFTER_MERGING_A_FILE, ".consume()"]);
  writeFiles(repo, { "tax.py": "def tax(): pass\n" });
  expect(await command(pi, "/cgc sync")).toMatchObject({ state: "clean", verified: true });
  expect(parseCaches()).toHaveLength(2);
  const before = await graphOf(repo, session.env);

  edited.mutate([PIPELINE, WRITING_CALLS, ""]);
  writeFiles(repo, { "tax.py": "def vat(): pass\n" });
  expect((await command(pi, "/cgc sync")).state).not.toBe("clean");
  expect(await graphOf(repo, session.env)).toEqual(before);
  expect((await pi.prompt("/cgc doctor")).notices.join()).toMatch(
    /✗ sync: this cgc fails the sync's self-test\. Its graph lacks .*CALLS.*Edits need \/cgc rebuild/,
  );
});
