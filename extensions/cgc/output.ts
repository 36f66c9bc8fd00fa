/** Reads what cgc's commands print. Exit code 0 proves nothing, and printed paths are never compared: cgc mangles them. */
import { stripVTControlCharacters } from "node:util";
import type { Outcome } from "../process/runner.ts";
import type { Counts } from "../workspace/baseline.ts";
import { briefMessage, databaseFault, type Fault, fallbackFault, unprovenFault } from "./faults.ts";

export type Cancelled = { kind: "cancelled" };
export type VersionReading = { kind: "version"; version: string } | Fault | Cancelled;
export type StatsReading =
  /** `backend` is from cgc's banner, which can name FalkorDB Lite where Kuzu answered. */
  { kind: "indexed"; counts: Counts; backend: string | undefined } | { kind: "not-found" } | Fault | Cancelled;
/** `finished` is only what cgc claims, so `stats` must confirm it. `failedFiles` is often a lost server, not bad syntax. */
export type IndexReading = { kind: "finished"; failedFiles: number } | { kind: "skipped" } | Fault | Cancelled;

const CRASHES = ["SIGSEGV", "SIGBUS", "SIGABRT"];

export function readVersion(outcome: Outcome): VersionReading {
  const version = /CodeGraphContext v?(\d\S*)/.exec(withoutEscapes(outcome.stderr + outcome.stdout))?.[1];
  if (outcome.kind === "cancelled") return { kind: "cancelled" };
  if (outcome.kind === "timeout")
    return { kind: "unavailable", cause: "timeout", detail: "`cgc --version` ran out of time" };
  if (version) return { kind: "version", version };
  return {
    kind: "unavailable",
    cause: "missing",
    detail: `\`cgc --version\` gave no version (${failureReason(outcome)})`,
  };
}

export function readStats(outcome: Outcome): StatsReading {
  const stdout = withoutEscapes(outcome.stdout);
  const [files, functions = 0, classes = 0, modules = 0] = ["Files", "Functions", "Classes", "Imported Modules"].map(
    (metric) => countInRow(stdout, metric),
  );
  const fault = faultOf(outcome, "stats");
  if (fault) return fault;
  const backend = /^Using database: (\S+)/m.exec(withoutEscapes(outcome.stderr))?.[1];
  if (files !== undefined) return { kind: "indexed", counts: { files, functions, classes, modules }, backend };
  return /^Repository not found:/m.test(stdout) ? { kind: "not-found" } : unreadable(outcome, "stats");
}

export function readIndex(outcome: Outcome): IndexReading {
  const stdout = withoutEscapes(outcome.stdout);
  const fault = faultOf(outcome, "index");
  if (fault) return fault;
  if (/is already indexed with \d+ files\. Skipping/.test(stdout)) return { kind: "skipped" };
  if (!/^Successfully (finished|re-)/m.test(stdout)) return unreadable(outcome, "index");
  return { kind: "finished", failedFiles: countInRow(stdout, "Files failed to parse") ?? 0 };
}

function faultOf(outcome: Outcome, command: string): Fault | Cancelled | undefined {
  if (outcome.kind === "cancelled") return { kind: "cancelled" };
  if (outcome.kind === "timeout") return { kind: "inconclusive", detail: `\`cgc ${command}\` ran out of time` };
  if (outcome.kind === "unavailable")
    return { kind: "unavailable", cause: "missing", detail: briefMessage(outcome.stderr) };
  // Kuzu dies without a word on a file with garbage in the middle. An `index` has other ways to crash.
  if (command === "stats" && CRASHES.includes(outcome.signal ?? "")) {
    return { kind: "damaged", opens: false, detail: `the database engine crashed with ${outcome.signal}` };
  }
  const stdout = withoutEscapes(outcome.stdout);
  const fallback = fallbackIn(stdout + withoutEscapes(outcome.stderr));
  if (fallback) return fallbackFault(fallback);
  return databaseFault(stdout) ?? (outcome.code === 0 ? undefined : unreadable(outcome, command));
}

/** "Not supported or not installed" is cgc's everyday way to Kuzu on Python 3.11, and no fault. */
function fallbackIn(text: string): string | undefined {
  const start = text.search(/FalkorDB Lite (was requested but )?is not functional|Neo4j failed and CGC_ALLOW/);
  return start < 0 ? undefined : text.slice(start);
}

function unreadable(outcome: Outcome, command: string): Fault {
  const message = `\`cgc ${command}\` gave no result: ${failureReason(outcome)}`;
  return wasKilled(outcome) ? { kind: "inconclusive", detail: message, killed: true } : unprovenFault(message);
}

/** The line of a failure that most likely says why. */
export function failureReason({ stdout, stderr, code, signal }: Outcome): string {
  if (signal) return `it ended with ${signal}`;
  const lines = withoutEscapes(`${stdout}\n${stderr}`).split("\n");
  // pyenv gives its error first, and follows it with general advice.
  const shimError = lines.find((line) => line.startsWith("pyenv: "));
  const error = lines.findLast((line) => /^[\w.]*(Error|Exception)\b|^error:/i.test(line));
  const last = lines.findLast((line) => line.trim() && !line.startsWith("Using database:"));
  return briefMessage(error ?? shimError ?? last ?? `it ended with exit code ${code}`);
}

/** Whether somebody else ended the process. */
export function wasKilled({ kind, signal }: Outcome): boolean {
  return kind === "exited" && (signal === "SIGKILL" || signal === "SIGTERM");
}

function countInRow(table: string, metric: string): number | undefined {
  const count = new RegExp(`^[│|] ${metric} +[│|] +(\\d+) +[│|]`, "m").exec(table)?.[1];
  return count === undefined ? undefined : Number(count);
}

function withoutEscapes(text: string): string {
  return stripVTControlCharacters(text).replaceAll("\r", "");
}
