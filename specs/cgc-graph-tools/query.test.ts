import { afterAll, beforeAll, expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { SCHEMA_LINES } from "../../extensions/cgc/schema.ts";
import { startWatcher } from "../support/cgc.ts";
import { type Pi, startPi } from "../support/pi.ts";
import { Sandbox, writeFiles } from "../support/sandbox.ts";

const box = new Sandbox();
const repo = box.repo("shop", {
  "prices.py": "def tax(amount):\n    return amount * 0.2\n",
  "till/pay.py": "from prices import tax\n\n\ndef pay():\n    return tax(1)\n",
});
let pi: Pi;
beforeAll(async () => {
  pi = await startPi(box, repo);
});
afterAll(() => box.close());

const query = (cypher) => pi.callTool("graph_query", { cypher });
const FUNCTIONS =
  "MATCH (f:Function) WHERE f.path STARTS WITH ($root + '/') AND f.name <> '<module>' RETURN f.name AS name, f.path AS path ORDER BY name";

test("A query of an unindexed workspace explains, and creates no index", async () => {
  const { isError, text } = await query(FUNCTIONS);
  expect([isError, text]).toEqual([true, expect.stringMatching(/not run.*unindexed.*\/cgc index/)]);
  expect((await pi.settled()).state).toBe("unindexed");
  expect(existsSync(join(repo, ".codegraphcontext"))).toBe(false);
});

test("A query runs after pending files are synced", async () => {
  await pi.prompt("/cgc index");
  await pi.settled();
  writeFiles(repo, { "fresh.py": "def fresh():\n    pass\n" });
  expect((await query(FUNCTIONS)).text).toBe("3 rows:\nname\tpath\nfresh\tfresh.py\npay\ttill/pay.py\ntax\tprices.py");
});

test("A write is refused", async () => {
  expect(await query("MATCH (f:Function) DETACH DELETE f")).toMatchObject({
    isError: true,
    text: expect.stringContaining("read-only"),
  });
});

test("An error teaches the schema", async () => {
  const { isError, text } = await query("MATCH (f:Method) RETURN f");
  expect([isError, text]).toEqual([true, expect.stringMatching(/Method.*Function \{name, path, line_number/s)]);
  // Kuzu rejects a label or a property that it does not have, so this proves every name that is taught.
  const nodes = [
    ...SCHEMA_LINES.slice(0, SCHEMA_LINES.indexOf("Edges:"))
      .join("\n")
      .matchAll(/((?:\w+, )*\w+) \{(.*?)\}/g),
  ];
  const reads = nodes.flatMap(([, labels, properties]) =>
    labels
      .split(", ")
      .map(
        (label) => `MATCH (n:\`${label}\`) WHERE ${properties.replace(/\w+/g, "n.$& IS NULL").replaceAll(",", " AND")}`,
      ),
  );
  const edges = [...SCHEMA_LINES.join().matchAll(/:([A-Z_]{4,})/g)].map(([, type]) => `MATCH ()-[n:${type}]->()`);
  const all = [...reads, ...edges].map((read) => `${read} RETURN count(n) AS n`);
  expect((await query(all.join(" UNION ALL "))).text).toStartWith(`${all.length} rows:`);
});

test("A query is limited in rows and time", async () => {
  expect((await query("UNWIND range(1, 1000) AS n RETURN n")).text).toStartWith("200 of more than 200 rows.");
  const endless =
    "UNWIND range(1, 9000) AS a UNWIND range(1, 9000) AS b UNWIND range(1, 9000) AS c RETURN max(a * b % c)";
  expect(await query(endless)).toMatchObject({ isError: true, text: expect.stringContaining("limit of 10 s") });
});

test("Printed paths work from a folder below the root", async () => {
  await pi.enter(box, join(repo, "till"));
  await pi.settled();
  const { text, details } = await pi.callTool("graph_symbol", { names: ["tax"] });
  const call = { path: "pay.py", line: 5, certainty: "linked" };
  const references = [
    { ...call, line: 1, kind: "import" },
    { ...call, kind: "call" },
  ];
  expect(details.symbols).toEqual([{ name: "tax", path: "../prices.py", line: 1, callers: [call], references }]);
  expect((await pi.callTool("graph_symbol", { names: ["../prices.py:1"] })).text).toBe(text);
  expect((await pi.callTool("read", { path: "../prices.py" })).text).toContain("def tax");
});

test("While the database is held, only a query is affected", async () => {
  await startWatcher(box, repo);
  expect((await pi.callTool("graph_symbol", { names: ["tax"] })).text).toContain("pay.py:5 in pay");
  expect(await query(FUNCTIONS)).toMatchObject({ isError: true, text: expect.stringContaining("busy") });
});
