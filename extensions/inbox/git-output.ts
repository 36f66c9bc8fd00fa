/** Reads the result of a git command. */
import { type Outcome, succeeded } from "../process/runner.ts";

/** What git printed. Throws its reason if it failed. */
export function outputOf(outcome: Outcome): string {
  if (succeeded(outcome) && !outcome.truncated) return outcome.stdout;
  throw new Error(failureReason(outcome));
}

export function failureReason({ kind, truncated, stderr }: Outcome): string {
  if (kind === "timeout") return "git took too long";
  if (truncated) return "git printed too much";
  const reason = /^(?:fatal|error): (.*)/m.exec(stderr)?.[1] ?? stderr.trim();
  return reason.replace(/\.$/, "") || "git was stopped";
}
