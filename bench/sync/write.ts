/** One `index`, `sync` or `compare` of the working folder by the product's own path, in a process of its own. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { compareDatabase } from "../../extensions/cgc/database.ts";
import { loadConfig } from "../../extensions/config/load.ts";
import { createRunner } from "../../extensions/process/runner.ts";
import { withLock } from "../../extensions/sync/lock.ts";
import { Project } from "../../extensions/sync/project.ts";
import { withWantedGraph } from "../../extensions/sync/wanted-graph.ts";
import { write } from "../../extensions/sync/write.ts";
import { time } from "../suite.ts";

const stateDir = process.env.PI_CODING_AGENT_DIR ?? "";
const { config } = loadConfig({ userFile: join(stateDir, "cgc.json"), projectFile: undefined, env: process.env });
const project = await Project.open({ config, runner: createRunner(), stateDir }, process.cwd());
const options = { signal: new AbortController().signal };

// In a session the gate has asked this before any write.
const { description } = await project.cgc.capabilities();
assert(description);

if (process.argv[2] === "compare") {
  const compared = withWantedGraph(project, description, options, ({ wanted }) =>
    compareDatabase(project.cgc, wanted, options),
  );
  console.log((await compared).equal);
} else {
  const intent = process.argv[2] === "index" ? "index" : "sync";
  let files = 0;
  const ms = await time(async () => {
    const result = await withLock(project, options, () => write(project, { intent }, options));
    assert(result.kind === "written", JSON.stringify(result));
    files = result.counts.files;
  });
  console.log(JSON.stringify({ ms, files }));
}
