/** Why cgc could not do something, read from its own words. */
import { truncate } from "../text.ts";
import type { Counts } from "../workspace/baseline.ts";
import { startProblem } from "./falkor-lite.ts";
import { matchesTopic } from "./wording.ts";

export type UnavailableCause =
  "missing" | "timeout" | "server" | "permissions" | "configuration" | "fallback" | "grammars";

export type Fault =
  | { kind: "locked" }
  /** `opens`: false if the database cannot even be opened, which a forced index does not fix. */
  | { kind: "damaged"; opens: boolean; detail: string }
  | { kind: "unavailable"; cause: UnavailableCause; detail: string }
  /** Nothing can be concluded: a timeout, a crash in cgc itself, or wording that we do not know. */
  | {
      kind: "inconclusive";
      detail: string;
      /** Somebody else ended the process. */
      killed?: true;
    };

/** The detail of `missing` for someone who simply has no cgc, as against one that is broken or wrongly configured. */
export const NOT_INSTALLED = "cgc was not found on PATH";

const MAX_DETAIL = 300;

const CAUSES = ["permissions", "configuration", "server"] as const;

const OPEN_ERROR =
  /^(?:Database Connection Error: |(?=Database Configuration Error:|Error: |Neo4j connection failed))(.*)/m;
const LATER_ERROR = /^(?:An error occurred[\w ]*|Error deleting old index|Critical Error): (.*)/m;

/** The error that cgc reports in `text`, if it reports one. */
export function databaseFault(text: string): Fault | undefined {
  const opening = OPEN_ERROR.exec(text)?.[1];
  const message = opening ?? LATER_ERROR.exec(text)?.[1];
  return message === undefined ? undefined : faultIn(message, opening === undefined);
}

/** The fault behind a traceback or a crash, which is no proof of damage whatever words are in it. */
export function unprovenFault(message: string): Fault {
  const fault = faultIn(message, true);
  return fault.kind === "damaged" ? { kind: "inconclusive", detail: fault.detail } : fault;
}

/** Locks, permissions, unreachable servers and damage all share one prefix, so it is the reason that is matched. */
function faultIn(message: string, opens: boolean): Fault {
  const detail = briefMessage(message);
  if (matchesTopic("locked", message)) return { kind: "locked" };
  const cause = CAUSES.find((each) => matchesTopic(each, message));
  if (cause) return { kind: "unavailable", cause, detail };
  return matchesTopic("damaged", message) ? { kind: "damaged", opens, detail } : { kind: "inconclusive", detail };
}

/** cgc answered from another backend than the one that it is set to, so that answer means nothing. */
export function fallbackFault(reason: string): Fault {
  if (matchesTopic("badServerFile", reason) || matchesTopic("serverDied", reason)) {
    return { kind: "damaged", opens: false, detail: "FalkorDB Lite cannot load its database file" };
  }
  if (matchesTopic("permissions", reason))
    return { kind: "unavailable", cause: "permissions", detail: briefMessage(reason) };
  return failedStartFault(reason);
}

/** The backend that cgc is set to did not start, and neither damage nor permissions are to blame. */
export function failedStartFault(reason: string): Fault {
  return { kind: "unavailable", cause: "fallback", detail: briefMessage(startProblem(reason) ?? reason) };
}

/** Call it only for a workspace with source files. Without grammars cgc still stores a README, so it counts symbols. */
export function grammarFault(counts: Counts, parseProblem: string | null | undefined): Fault | undefined {
  const holdsNoCode = counts.files === 0 || counts.functions + counts.classes + counts.modules === 0;
  return parseProblem && holdsNoCode ? { kind: "unavailable", cause: "grammars", detail: parseProblem } : undefined;
}

/** One line for a notice, without any password: cgc's drivers may quote the address that they were given. */
export function briefMessage(message: string): string {
  const line = (message.trim().split("\n")[0] ?? "").trim().replace(/\.$/, "");
  const secrets = Object.entries(process.env).flatMap(([name, value]) =>
    /PASSWORD/.test(name) && value ? [value] : [],
  );
  const masked = secrets.reduce((text, secret) => text.replaceAll(secret, "***"), line).replace(/\/\/\S*@/g, "//***@");
  return truncate(masked, MAX_DETAIL);
}
