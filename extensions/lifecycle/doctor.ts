/** Our own check of the installation. `cgc doctor` is no use here: it rewrites cgc's settings, and fails when all is well. */
import type { Cgc } from "../cgc/cgc.ts";
import type { Description } from "../cgc/description.ts";
import { unloadedGrammars } from "../cgc/grammars.ts";
import type { Session } from "../session.ts";
import type { Gate } from "./gate.ts";
import { summary } from "./status.ts";

type Finding = [ok: boolean, topic: string, text: string];

const WITHOUT_WRITER = "Edits need /cgc rebuild, and an index made by hand stays unverified";
const WITHOUT_GRAMMAR = "A workspace that needs a missing grammar is not synced. Run /cgc setup";

export async function diagnose(session: Session, gate: Gate): Promise<string> {
  const { cgc } = await gate.project();
  cgc.forget();
  const [version, { description, problem }] = await Promise.all([cgc.version(session.signal), cgc.abilities()]);
  const { install } = cgc;
  const state = gate.status.verdict?.state;

  const findings: Finding[] = [
    install ? [true, "executable", install.executable] : [false, "executable", `${problem}. Run /cgc setup`],
  ];
  if (install) {
    findings.push(
      version.kind === "version"
        ? [true, "version", version.version]
        : [false, "version", "detail" in version ? version.detail : version.kind],
    );
    if (description) findings.push(...bridgeFindings(description, install.python));
    else findings.push([false, "bridge", `${problem}. ${WITHOUT_WRITER}`]);
    if (description?.canParse) findings.push(...(await languageFindings(cgc, session.signal)));
  }
  findings.push(
    ...session.problems.map((text): Finding => [false, "configuration", text]),
    ...(session.problems.length > 0 ? [] : [[true, "configuration", "no problems"] satisfies Finding]),
    [
      !gate.status.error && state !== "corrupt" && state !== "unavailable",
      "index",
      summary(gate.status).replace(/^cgc: /, ""),
    ],
  );
  return findings.map(([ok, topic, text]) => `${ok ? "✓" : "✗"} ${topic}: ${text}`).join("\n");
}

async function languageFindings(cgc: Cgc, signal: AbortSignal): Promise<Finding[]> {
  const unloaded = await unloadedGrammars(cgc, signal);
  return unloaded.map((why): Finding => [false, "grammars", `${why}. ${WITHOUT_GRAMMAR}`]);
}

function bridgeFindings(description: Description, python: string | undefined): Finding[] {
  const { canParse, parseProblem, canWrite, writeProblem, backend, location, mode } = description;
  return [
    [true, "bridge", `Python ${description.python} at ${python}`],
    canParse
      ? [true, "grammars", `tree-sitter-language-pack ${description.grammarVersion}`]
      : [false, "grammars", `${parseProblem}. Run /cgc setup`],
    canWrite ? [true, "sync", "exact, through the bridge"] : [false, "sync", `${writeProblem}. ${WITHOUT_WRITER}`],
    [true, "backend", `${backend} at ${location} (${mode} mode)`],
  ];
}
