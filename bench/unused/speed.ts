/** The time and the longest stall on django, in real Pi. Taken for an application, all its names are judged. */
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Sandbox } from "../../specs/support/sandbox.ts";
import { ask, checkOut, firstAnswer, openPi, probe } from "../graph/workbench.ts";
import type { Figure } from "../suite.ts";

export async function* speed(box: Sandbox): AsyncIterable<Figure> {
  const repo = checkOut(box, "django");
  const pi = await openPi(box, repo);
  await firstAnswer(pi, "force_str");
  await probe(pi);

  for (const [round, role] of ["a library", "an application"].entries()) {
    if (role === "an application") writeFileSync(join(repo, "Procfile"), "");
    appendFileSync(join(repo, "django/utils/text.py"), `\n\ndef _left_behind_${round}():\n    pass\n`);
    const { text, ms } = await ask(pi, "graph_map", { show: ["unused"], budget: 6000 });
    if (!text.includes(`_left_behind_${round}`)) throw new Error(`The last edit is missing:\n${text}`);
    const basis = text.slice(0, text.indexOf("\n"));
    yield { name: `django as ${role}: unused code after an edit`, value: ms / 1000, unit: "s", atMost: 10, basis };
  }
  const { stallMs } = await probe(pi);
  yield {
    name: "django: longest stall of the event loop",
    value: stallMs,
    unit: "ms",
    atMost: 100,
    basis: "over both",
  };
}
