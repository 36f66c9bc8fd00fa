import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { Sandbox, writeFiles } from "../support/sandbox.ts";
import { Workspace } from "./driver.ts";
import { difference, graphOf, plainGraph, SAME } from "./oracle.ts";
import { history, Project, PYTHON, TYPESCRIPT } from "./projects.ts";

const ROUNDS = 8;
// A sync rewrites only what changed, so a wrong edge outlives later rounds and the slow oracle need not see each.
const ROUNDS_PER_CHECK = 4;

test.each([
  ["Python", PYTHON, 11],
  ["TypeScript", TYPESCRIPT, 12],
])("random edits to a %s project keep the graph equal to a fresh index", async (_name, language, seed) => {
  const property = fc.asyncProperty(history(ROUNDS), async ({ start, rounds }) => {
    await using box = new Sandbox();
    const root = box.folder("project");
    const project = new Project(root, language, start);
    const workspace = new Workspace(box, root);
    await workspace.sync();
    for (const [round, edits] of rounds.entries()) {
      for (const edit of edits) project.apply(edit);
      await workspace.sync();
      if ((round + 1) % ROUNDS_PER_CHECK) continue;
      const graph = await graphOf(root, box.env, { alone: true });
      expect(difference(graph, await plainGraph(root, { alone: true }))).toEqual(SAME);
      expect(graph.join("\n")).toContain("CALLS ");
    }
  });
  await fc.assert(property, { seed, numRuns: Number(process.env.SYNC_RUNS ?? 1), endOnFailure: true });
});

test("a new definition gains the edges of untouched files, and a removed one gives them up", async () => {
  await using box = new Sandbox();
  const root = box.folder("project", {
    "user.py": "import os\n\n@cached\ndef use():\n    return later()\n\nclass Child(Parent):\n    pass\n",
  });
  const workspace = new Workspace(box, root);
  await workspace.sync();
  const before = await graphOf(root, box.env, { alone: true });

  writeFiles(root, {
    "lib/new.py": "import json\n\ndef later():\n    pass\n\ndef cached(f):\n    return f\n\nclass Parent:\n    pass\n",
  });
  await workspace.sync();
  const after = await graphOf(root, box.env, { alone: true });
  expect(difference(after, await plainGraph(root, { alone: true }))).toEqual(SAME);
  for (const kind of ["CALLS", "INHERITS", "DECORATED_BY"]) {
    expect(after).toContainEqual(expect.stringMatching(new RegExp(`user\\.py.* -${kind} .*-> .*lib/new\\.py`)));
  }

  rmSync(join(root, "lib"), { recursive: true });
  await workspace.sync();
  expect(difference(await graphOf(root, box.env, { alone: true }), before)).toEqual(SAME);
});
