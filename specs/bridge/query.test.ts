import { afterAll, beforeAll, expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Sandbox } from "../support/sandbox.ts";
import { Workspace } from "./driver.ts";

const box = new Sandbox();
const root = box.folder("it's here", { "a.py": "def a():\n    b()\ndef b():\n    pass\ndef delete():\n    pass\n" });
const workspace = new Workspace(box, root);
const failure = (cypher: string, limits = {}) =>
  workspace.query(cypher, limits).then(
    () => "answered",
    (error) => error.code,
  );

beforeAll(() => workspace.sync());
afterAll(() => box.close());

test("a query has $root bound, takes cgc's dialect and gives plain values", async () => {
  const cypher = "MATCH (a:Function)-[r:CALLS]->(b) WHERE a.path STARTS WITH $root RETURN type(r) AS kind, b, r;";
  const { columns, rows, truncated } = await workspace.query(cypher);
  expect({ columns, truncated }).toEqual({ columns: ["kind", "b", "r"], truncated: false });
  expect(rows).toMatchObject([["CALLS", { _label: "Function", name: "b" }, { _label: "CALLS", line_number: 2 }]]);
  expect(Object.values(rows[0][1])).not.toContain(null);
});

test("rows past the limit are cut, and the answer says so", async () => {
  const cypher = "UNWIND [1, 2, 3] AS n RETURN n";
  expect(await workspace.query(cypher, { maxRows: 2 })).toMatchObject({ rows: [[1], [2]], truncated: true });
  expect(await workspace.query(cypher, { maxRows: 3 })).toMatchObject({ truncated: false });
});

test.each([
  "MATCH (f:Function {name: 'delete'}) RETURN f.name // then DELETE it",
  "/* note */ match (a)-[call:CALLS]->(b) where call.line_number > 0 return call.args, call",
  "MATCH (a)-[call]->(b) WITH call ORDER BY a.name LIMIT 1 RETURN 1",
  "CALL show_tables() RETURN name",
  "MATCH (call {name: 'a'})-->(b) RETURN call.name",
])("a query that only reads is answered: %s", async (cypher) => {
  expect(await failure(cypher)).toBe("answered");
});

test.each([
  ["MATCH (load:Function {name: 'a'})-[copy:CALLS]->(update) RETURN load.name, copy.line_number", ["a", 2]],
  ["MATCH (update:Function) WHERE NOT update.name <> 'b' WITH DISTINCT update RETURN count(update)", [1]],
  ["UNWIND [2, 1] AS load WITH load WHERE load > 0 RETURN load AS copy, 2 * load ORDER BY copy LIMIT 1", [1, 2]],
  ["WITH {load: 1, set: 2} AS merge RETURN merge.load + merge.set AS delete", [3]],
  ["WITH 1 AS set, 2 AS remove, 3 AS insert RETURN CASE WHEN set < remove THEN insert ELSE set END", [3]],
  ["WITH 1 AS drop, 2 AS truncate, 3 AS grant, 4 AS detach RETURN [drop, truncate, grant, detach]", [[1, 2, 3, 4]]],
])("a keyword may be a name: %s", async (cypher, row) => {
  expect((await workspace.query(cypher)).rows).toEqual([row]);
});

test.each([
  "MATCH (load) DELETE load",
  "MATCH (set) SET set.name = 'x'",
  "MATCH (limit) WITH * DELETE limit",
  "MATCH (limit) WITH limit, 1 AS as DELETE limit",
  "MATCH (n) WITH n, 1 AS not DELETE n",
  "MATCH (n) WITH n LIMIT 1DELETE n",
  "MATCH (n) WHERE n.set MERGE (:Module {name: 'x'})",
  "MATCH (n) CALL { CREATE (:Module {name: 'x'}) } RETURN 1",
  "MATCH (n) FOREACH (x IN [1] | SET n.name = 'x')",
  "WITH 1 AS load LIMIT 1LOAD FROM '<file>' RETURN *",
  "WITH 1 AS load LOAD WITH HEADERS (a STRING) FROM '<file>' RETURN *",
  "WITH 1 AS\u180eas LOAD\u180eFROM '<file>' RETURN *",
  "WITH 1 AS call CALL read_csv_serial('<file>') RETURN *",
  "MATCH (n) DETACH DELETE n",
  "match (f:Function) set f.name = 'x'",
  "MATCH (n) // it's\nDELETE n // '",
  "MATCH (n) // note\rDELETE n",
  "RETURN 1; CREATE (:Module {name: 'x'})",
  "CALL threads = 1",
  "CALL read_csv_serial('<file>') RETURN *",
  "LOAD FROM '<file>' RETURN *",
  "WITH 1 AS as LOAD FROM '<file>' RETURN *",
  "COPY (MATCH (n) RETURN n) TO '<file>'",
  "EXPORT DATABASE '<file>'",
  "CHECKPOINT",
  "",
])("a query that could write or reach a file is refused: %j", async (cypher) => {
  const file = join(box.root, "file.csv");
  expect(await failure(cypher.replace("<file>", file))).toBe("refused");
  expect(existsSync(file)).toBe(false);
});

test("a query past the length limit is refused", async () => {
  expect(await failure("RETURN 1".padEnd(20_000))).toBe("answered");
  expect(await failure("RETURN 1".padEnd(20_001))).toBe("refused");
});

test("a wrong query and a slow one have their own errors", async () => {
  expect(await failure("MATCH (n:Nothing) RETURN n")).toBe("query");
  const slow = "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN sum(a * b % 7)";
  expect(await failure(slow, { timeoutMs: 100 })).toBe("timeout");
});
