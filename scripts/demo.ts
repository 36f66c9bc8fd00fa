/** `npm run demo`: the gate's whole story, in real Pi on real cgc, in a temporary repository and home. */
import assert from "node:assert/strict";
import { cgcQuery } from "../specs/support/cgc.ts";
import { startPi } from "../specs/support/pi.ts";
import { Sandbox, writeFiles } from "../specs/support/sandbox.ts";

const shop = (name: string): Record<string, string> => ({
  "prices.py": `def ${name}(items):\n    return sum(items)\n`,
  "checkout.py": `from prices import ${name}\n\n\ndef checkout(cart):\n    return ${name}(cart)\n`,
});

const box = new Sandbox();
const repo = box.repo("shop", shop("add_up"));

async function session(title: string, verdict: string, command?: string): Promise<void> {
  console.log(`\n${title}`);
  const pi = await startPi(box, repo);
  let status = await pi.settled();
  assert.equal(status.verdict, verdict);
  console.log(`  verdict: ${status.verdict}`);
  if (command) {
    await pi.prompt(command);
    status = await pi.settled();
  }
  for (const notice of pi.notices) console.log(`  notice:  ${notice}`);
  const lines = new Set(pi.statuses("cgc").map((line) => line?.split(" · ")[0]));
  console.log(`  status:  ${[...lines].join(" → ")}`);
  assert.equal(status.state, "clean");
  await pi.stop();
}

try {
  await session("1. Pi starts in a repository with no index, and we run /cgc index.", "unindexed", "/cgc index");
  await session("2. Pi starts again.", "clean");
  writeFiles(repo, shop("total"));
  await session("3. We edit while Pi is closed, renaming add_up to total. Pi starts again.", "drift");

  const cypher = "MATCH (a:Function)-[:CALLS]->(b:Function) RETURN a.name AS caller, b.name AS callee";
  const rows = await cgcQuery(box, repo, cypher);
  console.log(`\n4. cgc query "${cypher}"\n  ${JSON.stringify(rows)}`);
  assert.deepEqual(rows, [{ caller: "checkout", callee: "total" }]);
} finally {
  await box.close();
}
