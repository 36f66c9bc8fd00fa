import { oneLine } from "./labels.ts";

/** Why a post was not stored. The code comes first, for a program that reads the result. */
export function refusal(
  code: "UNREADABLE_POST" | "CODE_REPOSITORY" | "CODE_LINES" | "CODE_FILE",
  reason: string,
): Error {
  return new Error(`${code}: ${oneLine(reason)} Nothing was posted.`);
}
