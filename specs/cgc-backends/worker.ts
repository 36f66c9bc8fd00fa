/** The gate's own steps without Pi around them, so that one process can play many sessions. `support.ts` drives it. */
import { join } from "node:path";
import { loadConfig } from "../../extensions/config/load.ts";
import { probe, saveFindings } from "../../extensions/lifecycle/probe.ts";
import { classify } from "../../extensions/lifecycle/verdict.ts";
import { createRunner } from "../../extensions/process/runner.ts";
import { withLock } from "../../extensions/sync/lock.ts";
import { Project } from "../../extensions/sync/project.ts";
import { withWantedGraph } from "../../extensions/sync/wanted-graph.ts";
import { write } from "../../extensions/sync/write.ts";

const options = { signal: new AbortController().signal, mayCompare: true };

const steps = {
  async check(project) {
    const findings = await probe(project, options);
    await saveFindings(project, findings);
    return classify(findings.evidence);
  },
  parse: async (project) =>
    withWantedGraph(project, (await project.cgc.capabilities()).description, options, async () => "parsed"),
  index: (project) => write(project, { intent: "index" }, options),
  sync: (project) => write(project, { intent: "sync" }, options),
  rebuild: (project) => write(project, { intent: "rebuild" }, options),
};

process.on("message", async ({ step, root }) => {
  const agentDir = process.env.PI_CODING_AGENT_DIR;
  const { config } = loadConfig({ userFile: join(agentDir, "cgc.json"), projectFile: undefined, env: process.env });
  const project = await Project.open({ config, runner: createRunner(), stateDir: join(agentDir, "cgc") }, root);
  process.send(await withLock(project, options, () => steps[step](project)));
});
