import { expect, test } from "bun:test";
import { startPi } from "../support/pi.ts";
import { Sandbox } from "../support/sandbox.ts";

/** What a request holds before its conversation, on each of two runs. */
async function preambles(box, repo, options) {
  const pi = await startPi(box, repo, options);
  await pi.prompt("one");
  await pi.callTool("write", { path: "a.py", content: "def f(): pass\n" });
  return pi.model.requests.map(({ system, tools }) => ({
    names: tools.map(({ name }) => name),
    text: system + JSON.stringify(tools),
  }));
}

test("all tools and guidance take at most 1,800 tokens of a request, and never change", async () => {
  await using box = new Sandbox();
  const repo = box.repo("shop", { "package.json": "{}" });
  const [bare] = await preambles(box, repo, { extensions: [] });
  const [first, ...later] = await preambles(box, repo);
  expect(first.names.filter((name) => !bare.names.includes(name)).sort()).toEqual([
    ...["graph_explore", "graph_impact", "graph_map", "graph_path", "graph_query", "graph_symbol"],
    ...["post_to_inbox", "trace_request"],
  ]);
  expect((first.text.length - bare.text.length) / 4).toBeLessThanOrEqual(1800);
  expect(later).toEqual([first, first]);
});
