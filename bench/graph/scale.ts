/** The widest questions that we know of on 15,000 files, against the cold start. */
import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { git, Sandbox } from "../../specs/support/sandbox.ts";
import { duration, type Figure } from "../suite.ts";
import { ask, checkOut, firstAnswer, openPi, probe } from "./workbench.ts";

const FIRST_NAME = "boto3_tag_list_to_ansible_dict";
const EDITED = "ansible_collections/amazon/aws/plugins/module_utils/tagging.py";
const DELETED = "ansible_collections/azure/azcollection/plugins/module_utils/azure_rm_common_rest.py";

const QUESTIONS: [what: string, tool: string, args: object][] = [
  ["callers of get", "graph_symbol", { names: ["get"] }],
  ["callers of __init__", "graph_symbol", { names: ["__init__"] }],
  ["callers of five common names", "graph_symbol", { names: ["fail_json", "exit_json", "append", "update", "main"] }],
  ["subtypes of two base classes", "graph_symbol", { names: ["AzureRMModuleBase", "ConfigBase"], show: ["subtypes"] }],
  ["overrides of run", "graph_symbol", { names: ["run"], show: ["subtypes"] }],
  ["a miss with near names", "graph_symbol", { names: ["get_conection_info"] }],
  ["impact of __init__", "graph_impact", { targets: ["__init__"] }],
  ["impact of get", "graph_impact", { targets: ["get"] }],
  ["impact of a base class", "graph_impact", { targets: ["AzureRMModuleBase"] }],
  ["impact of a folder", "graph_impact", { targets: ["ansible_collections/community/"] }],
  ["impact of a deleted file with constructors", "graph_impact", {}],
  ["path from run to __init__", "graph_path", { from: "run", to: "__init__" }],
  ["path from main to get", "graph_path", { from: "main", to: "get" }],
  ["path that does not exist", "graph_path", { from: "AzureRMModuleBase", to: FIRST_NAME }],
  ["explore", "graph_explore", { query: "retry a request when the API rate limit is exceeded" }],
];

function share(what: string, ms: number, coldMs: number, atMost: number): Figure {
  const name = `ansible: ${what}, of the cold start`;
  return { name, value: (100 * ms) / coldMs, unit: "%", atMost: 100 * atMost, basis: duration(ms) };
}

export async function* scale(): AsyncIterable<Figure> {
  const box = new Sandbox();
  try {
    const repo = checkOut(box, "ansible");
    const pi = await openPi(box, repo);
    const before = await probe(pi);
    const coldMs = await firstAnswer(pi, FIRST_NAME);
    yield { name: "ansible: cold start", value: coldMs / 1000, unit: "s", basis: "the first answer, empty cache" };

    rmSync(join(repo, DELETED));
    const readings = [{ what: "the cold start", ...(await probe(pi)) }];
    for (const [what, tool, args] of QUESTIONS) {
      // An edit drops all that was inferred, so no question gains from the one before it.
      appendFileSync(join(repo, EDITED), `# Before: ${what}\n`);
      const { ms } = await ask(pi, tool, args);
      readings.push({ what, ...(await probe(pi)) });
      yield share(what, ms, coldMs, 1 / 8);
    }
    const peakMb = Math.max(...readings.map((each) => each.peakMb));
    const basis = `peak ${peakMb.toFixed(0)} MB against ${before.rssMb.toFixed(0)} MB before the first call`;
    yield { name: "ansible: growth of Pi", value: peakMb - before.rssMb, unit: "MB", atMost: 600, basis };
    const { stallMs, what } = readings.reduce((worst, each) => (each.stallMs > worst.stallMs ? each : worst));
    yield { name: "ansible: longest stall of the event loop", value: stallMs, unit: "ms", atMost: 200, basis: what };
    await pi.stop();

    const worktree = join(box.root, "second");
    git(repo, "worktree", "add", "-q", "--detach", worktree);
    const secondMs = await firstAnswer(await openPi(box, worktree), FIRST_NAME);
    yield share("a second worktree's first answer", secondMs, coldMs, 1 / 3);
  } finally {
    await box.close();
  }
}
