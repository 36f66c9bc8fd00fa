/** Our own check of the installation. `cgc doctor` is no use here: it rewrites cgc's settings, and fails when all is well. */
import type { Cgc } from "../cgc/cgc.ts";
import type { Description } from "../cgc/description.ts";
import { NOT_INSTALLED } from "../cgc/faults.ts";
import { unloadedGrammars } from "../cgc/grammars.ts";
import type { Session } from "../session.ts";
import type { Project } from "../sync/project.ts";
import { messageOf, plural } from "../text.ts";
import type { Gate } from "./gate.ts";
import { type GateStatus, statusSummary } from "./status.ts";
import { unindexedSource } from "./unindexed-source.ts";
import { isNotInstalled } from "./verdict.ts";

/** A `notable` finding is no fault, and may be what the user wants. */
type Diagnosis = [ok: boolean | "notable", topic: string, text: string];

const MAX_LISTED = 20;
const WITHOUT_WRITER = "Edits need /cgc rebuild, and an index made by hand stays unverified";
const WITHOUT_GRAMMAR = "A workspace that needs a missing grammar is not synced. Run /cgc setup";

export async function diagnose(session: Session, gate: Gate): Promise<string> {
  const project = await gate.project();
  const { cgc } = project;
  cgc.forget();
  const [version, { description, problem }] = await Promise.all([cgc.version(session.signal), cgc.capabilities()]);
  const { install } = cgc;

  const findings = [executableFinding(cgc)];
  if (install) {
    findings.push(
      version.kind === "version"
        ? [true, "version", version.version]
        : [false, "version", "detail" in version ? version.detail : version.kind],
    );
    if (description) findings.push(...bridgeFindings(description, install.python));
    else findings.push([false, "python", `${problem}. graph_query is off. ${WITHOUT_WRITER}`]);
    if (description?.canParse) findings.push(...(await languageFindings(cgc, session.signal)));
    findings.push(...(await fileFindings(project, session.signal)));
  }
  findings.push(
    graphFinding(session, description),
    ...session.problems.map((text): Diagnosis => [false, "configuration", text]),
    ...(session.problems.length > 0 ? [] : [[true, "configuration", "no problems"] satisfies Diagnosis]),
    indexFinding(gate.status),
  );
  return findings.map(([ok, topic, text]) => `${markOf(ok)} ${topic}: ${text}`).join("\n");
}

function markOf(ok: Diagnosis[0]): string {
  if (ok === "notable") return "!";
  return ok ? "✓" : "✗";
}

function executableFinding({ executable, missing }: Cgc): Diagnosis {
  if (executable) return [true, "executable", executable];
  if (missing.detail === NOT_INSTALLED) return ["notable", "executable", `${NOT_INSTALLED}. Run /cgc setup to add it`];
  return [false, "executable", `${missing.detail}. Correct cgc.executable or CGC_EXECUTABLE, then /reload`];
}

function indexFinding(status: GateStatus): Diagnosis {
  const { verdict, error } = status;
  if (isNotInstalled(verdict) && !error) return ["notable", "index", "none without cgc"];
  const text = statusSummary(status).replace(/^cgc: /, "");
  if (error || verdict?.state === "corrupt" || verdict?.state === "unavailable") return [false, "index", text];
  const isUnusable = verdict?.state === "unindexed" || verdict?.state === "busy";
  return [isUnusable ? "notable" : true, "index", text];
}

function graphFinding({ config }: Session, description: Description | undefined): Diagnosis {
  if (!config.graph.enabled) return [true, "graph tools", "off, since graph.enabled is false"];
  if (description?.canParse) return [true, "graph tools", "only graph_query needs cgc and its index"];
  const without = "Languages that only cgc parses are searched for words";
  return [true, "graph tools", `all but graph_query work without cgc. ${without}`];
}

async function fileFindings(project: Project, signal: AbortSignal): Promise<Diagnosis[]> {
  const paths = await unindexedSource(project, signal).catch(messageOf);
  if (paths === undefined) return [];
  if (typeof paths === "string") return [["notable", "files", `the tracked source could not be checked: ${paths}`]];
  if (paths.length === 0) return [[true, "files", "cgc's rules leave no tracked source out of its database"]];
  const lines = [
    `cgc's rules leave ${plural(paths.length, "tracked source file")} out of its database, and so out of graph_query. ` +
      "Those rules come from .cgcignore, .gitignore and cgc's IGNORE_DIRS setting.",
    ...paths.slice(0, MAX_LISTED),
    ...(paths.length > MAX_LISTED ? [`and ${paths.length - MAX_LISTED} more`] : []),
  ];
  return [["notable", "files", lines.join("\n    ")]];
}

async function languageFindings(cgc: Cgc, signal: AbortSignal): Promise<Diagnosis[]> {
  const unloaded = await unloadedGrammars(cgc, signal);
  return unloaded.map((why): Diagnosis => [false, "grammars", `${why}. ${WITHOUT_GRAMMAR}`]);
}

function bridgeFindings(description: Description, python: string | undefined): Diagnosis[] {
  const { canParse, parseProblem, canWrite, writeProblem, backend, location, mode } = description;
  return [
    [true, "python", `Python ${description.python} at ${python}`],
    canParse
      ? [
          true,
          "grammars",
          `tree-sitter-language-pack ${description.grammarVersion}; the graph tools work in its languages too`,
        ]
      : [false, "grammars", `${parseProblem}. Nothing can be indexed. Run /cgc setup`],
    canWrite ? [true, "sync", "exact, after each edit"] : [false, "sync", `${writeProblem}. ${WITHOUT_WRITER}`],
    [true, "backend", `${backend} at ${location} (${mode} mode)`],
  ];
}
