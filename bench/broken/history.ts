/** Reviews the last commits of a clone. They were merged, so each alarm counts as false until someone has read it. */

import { existsSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { DIALECTS } from "../../extensions/code/languages/index.ts";
import { startPi } from "../../specs/support/pi.ts";
import { git, Sandbox } from "../../specs/support/sandbox.ts";
import { CACHE } from "../corpora.ts";
import type { Figure } from "../suite.ts";

const COMMITS = 200;
/** Commits that touch only translations or lock files would make the figure look better than it is. */
const SOURCES = DIALECTS.flatMap(({ extensions }) => extensions.map((extension) => `*${extension}`));

export async function* history(clone: string): AsyncIterable<Figure> {
  const repo = resolve(clone);
  if (!existsSync(join(repo, ".git"))) throw new Error(`Give renames, speed or the path of a clone, not ${clone}.`);
  const commits = git(repo, "rev-list", "--first-parent", `--max-count=${COMMITS}`, "HEAD", "--", ...SOURCES).split(
    "\n",
  );
  const box = new Sandbox();
  try {
    const pi = await startPi(box, repo, { env: { CGC_LIFECYCLE_ENABLED: "false" } });
    const alarms: string[] = [];
    let unreadable = 0;
    for (const head of commits) {
      let answer = await pi.callTool("graph_impact", { head });
      while (answer.text.includes("still parsing (")) answer = await pi.callTool("graph_impact", { head });
      // A partial clone lacks some of what a diff needs.
      if (answer.isError && answer.text.includes("unable to read")) unreadable++;
      else if (answer.isError) throw new Error(`${head}: ${answer.text}`);
      else if (answer.details.broken.length > 0) alarms.push(`${head}\n${answer.text}`);
    }
    const file = join(CACHE, "bench", `alarms-${basename(repo)}.txt`);
    writeFileSync(file, alarms.join("\n\n"));
    const basis = `of ${commits.length - unreadable} commits that git could read; the answers are in ${file}`;
    yield { name: `${basename(repo)}: commits with broken lines`, value: alarms.length, unit: "", atMost: 1, basis };
  } finally {
    await box.close();
  }
}
